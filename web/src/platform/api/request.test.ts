import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { readEvents } from "./events.ts";
import { termsOf } from "./limits.ts";
import { fetchInTime, NoReply, whenInDoubt } from "./request.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => void vi.useRealTimers());

/** A server that leaves its one reply to the test. */
async function listen() {
  const server = createServer();
  const asked = new Promise<ServerResponse>((resolve) => server.on("request", (_, response) => resolve(response)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, asked };
}

/** Resolves once the client has taken the next piece of a body and waits for another. */
function nextRead(): Promise<void> {
  const { read } = ReadableStreamDefaultReader.prototype;
  return new Promise((resolve) => {
    const spy = vi.spyOn(ReadableStreamDefaultReader.prototype, "read").mockImplementation(function (this: unknown) {
      spy.mockRestore();
      resolve();
      return read.call(this);
    });
  });
}

test("a body that stops half way is a change in doubt", async () => {
  const { address, asked } = await listen();
  const doubt = vi.fn();
  whenInDoubt(doubt);
  const outcome = fetchInTime(new Request(address, { method: "POST" })).catch((error: unknown) => error);
  const response = await asked;
  await Promise.all([nextRead(), response.write("{")]);
  vi.advanceTimersByTime(30_000);
  expect(await outcome).toMatchObject({ isLate: true, message: expect.stringContaining("may or may not") });
  expect(doubt).toHaveBeenCalledOnce();
});

test("a slow body may take longer than the limit while it keeps coming", async () => {
  const { address, asked } = await listen();
  const reply = fetchInTime(new Request(address));
  const response = await asked;
  await Promise.all([nextRead(), response.flushHeaders()]);
  for (const piece of "slow") {
    vi.advanceTimersByTime(10_000);
    await Promise.all([nextRead(), response.write(piece)]);
  }
  response.end();
  expect(await (await reply).text()).toBe("slow");
});

test("a request that its caller calls off is no failure of the server", async () => {
  const { address, asked } = await listen();
  const caller = new AbortController();
  const outcome = fetchInTime(new Request(address, { signal: caller.signal })).catch((error: unknown) => error);
  await asked;
  caller.abort();
  expect(await outcome).toMatchObject({ name: "AbortError" });
});

test("a stream's events may be cut anywhere, and a silence ends it", async () => {
  const { address, asked } = await listen();
  const heard: unknown[] = [];
  let onEvent = () => {};
  const nextEvent = () => new Promise<void>((resolve) => (onEvent = resolve));
  const outcome = readEvents(address, new AbortController().signal, (data) => {
    heard.push(JSON.parse(data));
    onEvent();
  }).catch((error: unknown) => error);
  const response = (await asked).setHeader("Content-Type", "text/event-stream");
  const bytes = Buffer.from('retry: 1000\ndata: 1\n\n:\n\ndata: "é"\n\n');
  for (const piece of [bytes.subarray(0, -4), bytes.subarray(-4)]) {
    await Promise.all([nextEvent(), response.write(piece)]);
    await new Promise(setImmediate);
    vi.advanceTimersByTime(30_000);
  }
  vi.advanceTimersByTime(10_000);
  expect(await outcome).toBeInstanceOf(NoReply);
  expect(heard).toEqual([1, "é"]);
});

test.each([
  ["GET", "/pools/1", "read", 15],
  ["GET", "/attempts/1/review", "read", 15],
  ["GET", "/pools/1/export/report?format=qti", "read", 120],
  ["PATCH", "/pools/1", "change", 30],
  ["DELETE", "/pools/1", "change", 120],
  ["POST", "/questions/try", "read", 15],
  ["POST", "/help", "read", 300],
])("%s %s is a %s with %i seconds", (method, path, kind, seconds) => {
  expect(termsOf(method, new URL(`http://localhost/app/api${path}`))).toEqual({ kind, limitMs: seconds * 1000 });
});

test("a large upload has the time that it needs at 30 kB a second", () => {
  expect(termsOf("POST", new URL("http://localhost/app/api/imports"), 60e6).limitMs).toBeGreaterThan(2000e3);
});

test("nothing else in the app makes a request of its own", () => {
  const source = join(import.meta.dirname, "../..");
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((path) =>
    /(?<!\.test)\.tsx?$/.test(path),
  );
  const asking = files.filter((path) =>
    /\bfetch\(|new (EventSource|XMLHttpRequest|WebSocket)/.test(readFileSync(join(source, path), "utf8")),
  );
  // The service worker is no part of a page: it passes requests on, and fetches the app's own files.
  expect(asking).toEqual([join("platform", "api", "request.ts"), join("platform", "worker", "main.ts")]);
});
