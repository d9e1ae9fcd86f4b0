/**
 * The service worker. It keeps the app's own files, which are the same for everyone, and stores no reply of the API.
 * It never reloads a page, and holds no answers, so a new one can take over at any moment.
 */

import { createPartialResponse } from "workbox-range-requests";
import { ATTEMPT_CACHES, MEDIA_CACHE } from "./names.ts";

declare const self: ServiceWorkerGlobalScope;
/** `tools/worker.ts` fills it in. `script` is the one that this release's page starts with. */
declare const RELEASE: { id: string; script: string; files: string[]; messages: Record<string, string> };

const APP_CACHES = "app-";
const OWN_CACHE = APP_CACHES + RELEASE.id;
/** After this long, a network counts as none. */
const PAGE_WAIT_MS = 3000;

/** What the server answers itself, as in its `platform/routes/pages.rs`. Any other address is a page of the app. */
const NOT_A_PAGE = /^\/(api|app|assets|docs|health|lti|mcp|metrics|oauth|ready|sse)(\/|$)|^\/[^/]*\./;
const MEDIA = /^\/app\/api\/(?:pools\/\d+|attempts\/(\d+))\/images\/[^/]+$/;

/** One file at a time, to leave the line to the page. If any fails, the release before stays in use. */
async function install() {
  const cache = await caches.open(OWN_CACHE);
  // A page registers the worker under its own language, and the device keeps only that one's messages.
  const messages = RELEASE.messages[new URL(self.location.href).searchParams.get("language") ?? "en"];
  for (const path of RELEASE.files.concat(messages ?? [])) {
    const known = path.startsWith("/assets/") && (await caches.match(path));
    await (known ? cache.put(path, known) : cache.add(path));
  }
  const page = await fetch("/", { cache: "no-cache" });
  // During an upgrade, another replica may answer.
  if (!(await page.clone().text()).includes(RELEASE.script)) throw new Error("The page is of another release.");
  await cache.put("/", page);
  await self.skipWaiting();
}

/** An open page may yet ask for a script of its own release, which the server no longer has. */
async function dropOtherReleases(openingId: string) {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = self.registration;
  if (installing || waiting || pages.some(({ id }) => id !== openingId)) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(APP_CACHES) && name !== OWN_CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** The server's page comes first, so that whoever is online has the release that fits its API. */
async function openPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PAGE_WAIT_MS));
  const reply = await Promise.race([fresh.catch(() => undefined), late]);
  if (reply && reply.status < 500) return reply;
  return (await caches.match("/", { cacheName: OWN_CACHE })) ?? fresh;
}

async function sendFile(request: Request, path: string): Promise<Response> {
  return (await caches.match(path, { cacheName: OWN_CACHE })) ?? (await caches.match(path)) ?? fetch(request);
}

async function sendMedia(request: Request, attemptId: string | undefined): Promise<Response> {
  const kept = await caches.match(request.url, { cacheName: attemptId ? ATTEMPT_CACHES + attemptId : MEDIA_CACHE });
  // The browser's own cache would hold an exam's picture after its paper has gone.
  if (!kept) return attemptId ? fetch(request, { cache: "no-store" }) : fetch(request);
  // A player cannot seek without ranges, and Safari's does not play at all.
  return request.headers.has("range") ? createPartialResponse(request, kept) : kept;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== self.location.origin) return;
  if (request.mode === "navigate") {
    if (!NOT_A_PAGE.test(pathname)) event.respondWith(openPage(request));
  } else if (pathname.startsWith("/assets/") || RELEASE.files.includes(pathname)) {
    event.respondWith(sendFile(request, pathname));
    // A page that starts with this release's script needs no other's.
    if (pathname === `/${RELEASE.script}`) event.waitUntil(dropOtherReleases(event.clientId));
  } else if (MEDIA.test(pathname)) {
    event.respondWith(sendMedia(request, MEDIA.exec(pathname)?.[1]));
  }
});
