import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { LONG_WAIT, openProfile } from "./browser.ts";
import type { Server } from "./server.ts";

/** `lossy` lets requests reach the server, and drops the replies to those that write. */
type State = "up" | "cut" | "hanging" | "lossy";

/** The network between one device and the server. Playwright's offline switch does not reach a service worker. */
class Line {
  state: State = "up";
  /** Each request that reached the server, as "GET /path". */
  passed: string[] = [];
  /** Makes the server seem to be of another release, whose files have other names. */
  release?: string;

  readonly listener;

  constructor(server: Server) {
    this.listener = createServer((incoming, outgoing) => {
      const { method, url = "/" } = incoming;
      const { state, release } = this;
      if (state === "hanging") return;
      if (state === "cut") return void incoming.socket.destroy();
      this.passed.push(`${method} ${url}`);
      if (release && /^\/assets\/.*\.js/.test(url) && !url.includes(release)) return void outgoing.writeHead(404).end();
      const address = server.url + (release ? url.replace(`.${release}`, "") : url);
      // It rewrites scripts, so it asks for them uncompressed.
      const onward = request(
        address,
        { method, headers: { ...incoming.headers, "accept-encoding": "identity" } },
        async (reply) => {
          if (state === "lossy" && method !== "GET") return void incoming.socket.destroy();
          const { "content-length": _, ...headers } = reply.headers;
          if (!release || !/javascript|html/.test(headers["content-type"] ?? "")) {
            return void reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
          }
          const text = Buffer.concat(await reply.toArray()).toString();
          const renamed = text.replace(/(-[\w-]{8})\.js\b/g, `$1.${release}.js`);
          outgoing
            .writeHead(200, headers)
            .end(url.startsWith("/worker.js") ? renamed.replace(/\b[0-9a-f]{16}\b/g, release) : renamed);
        },
      );
      incoming.pipe(onward.on("error", () => incoming.socket.destroy()));
    });
  }

  set(state: State) {
    this.state = state;
    this.listener.closeAllConnections();
  }
}

export interface Device {
  line: Line;
  page: Page;
  /** Quits the browser, starts it again, and opens the app, at its home page unless there is a path. */
  restart(path?: string): Promise<Page>;
}

/** A browser with a profile on disk and a service worker, for as long as the running test. */
export async function deviceFor(server: Server): Promise<Device> {
  const line = new Line(server);
  await once(line.listener.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(line.listener.address() as AddressInfo).port}`;
  const profile = await mkdtemp(join(tmpdir(), "quizhall-profile-"));
  onTestFinished(async () => {
    line.listener.close().closeAllConnections();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  const device: Device = {
    line,
    page: await openProfile(url, profile),
    async restart(path = "/") {
      await device.page.context().close();
      device.page = await openProfile(url, profile);
      await device.page.goto(path);
      return device.page;
    },
  };
  return device;
}

export const expectWorker = (page: Page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), LONG_WAIT).toBe("activated");

/** Everything in the page's IndexedDB as text, and the address of everything in its caches. */
export const heldBy = (page: Page) =>
  page.evaluate(async () => {
    const result = <T>(asked: IDBRequest<T>) =>
      new Promise<T>((resolve) => asked.addEventListener("success", () => resolve(asked.result)));
    const stored: unknown[] = [];
    for (const { name = "" } of await indexedDB.databases()) {
      const db = await result(indexedDB.open(name));
      for (const store of db.objectStoreNames) {
        stored.push(...(await result(db.transaction(store).objectStore(store).getAll())));
      }
      db.close();
    }
    const cached: string[] = [];
    for (const name of await caches.keys()) {
      // Opening a cache would make it anew if it has just been deleted.
      if (!(await caches.has(name))) continue;
      cached.push(...(await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname));
    }
    return { stored: JSON.stringify(stored), api: cached.filter((path) => /^\/(app\/)?api\//.test(path)), cached };
  });
