import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FileOutbox } from "./FileOutbox.ts";
import type { Prepared } from "./prepare.ts";
import type { Label } from "./store.ts";
import type { Outcome, Parcel } from "./upload.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const file = (hash: string): Prepared => ({ hash, mediaType: "image/jpeg", size: 3, bytes: new ArrayBuffer(3) });
const later = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

/** One browser's storage, and a server that answers as it is told to. */
class World {
  kept = new Map<string, Label & Prepared>();
  sent: Parcel[] = [];
  reply: (hash: string) => Outcome | "hangs" = () => ({ kind: "arrived" });

  openPage() {
    const store = {
      labels: () => [...this.kept.values()],
      keep: async (file: Prepared) => Boolean(this.kept.set(file.hash, { ...file, keptAt: Date.now() })),
      note: (hash: string, trouble: Label["trouble"]) => void Object.assign(this.kept.get(hash) ?? {}, { trouble }),
      bytesOf: async (hash: string) => this.kept.get(hash)?.bytes,
      drop: async (hash: string) => void this.kept.delete(hash),
    };
    const outbox = new FileOutbox(store, async (parcel) => {
      this.sent.push(parcel);
      const outcome = this.reply(parcel.hash);
      if (outcome !== "hangs") return outcome;
      await new Promise((resolve) => {
        setTimeout(resolve, parcel.limitMs + 1);
        parcel.signal.addEventListener("abort", resolve);
      });
      return { kind: "held" };
    });
    void outbox.open();
    return outbox;
  }
}

test("a file outlives its page, and leaves the browser only once the server has it", async () => {
  const world = new World();
  world.reply = () => ({ kind: "held" });
  await world.openPage().add(file("a"));
  await later(60);
  expect([...world.kept.keys()]).toEqual(["a"]);
  vi.clearAllTimers();
  world.reply = () => ({ kind: "arrived" });
  const page = world.openPage();
  await later(0);
  expect([[...page.getState().arrived.keys()], world.kept.size]).toEqual([["a"], 0]);
});

test("a file that is refused is sent once, also by later pages, and holds up no other", async () => {
  const world = new World();
  world.reply = (hash) => (hash === "a" ? { kind: "refused", message: "Damaged." } : { kind: "arrived" });
  const page = world.openPage();
  await Promise.all([page.add(file("a")), page.add(file("b"))]);
  await later(1000);
  const next = world.openPage();
  await later(1000);
  expect(world.sent.map(({ hash }) => hash)).toEqual(["a", "b"]);
  expect(page.getState().waiting.get("a")?.trouble).toEqual({ kind: "refused", message: "Damaged." });
  // The next page may be in another language.
  expect(next.getState().waiting.get("a")?.trouble).toEqual({ kind: "refused" });
});

test("a send that runs out of time gets twice as long, and starts again when the network is back", async () => {
  const world = new World();
  world.reply = () => "hangs";
  const page = world.openPage();
  await page.add(file("a"));
  await later(40);
  expect(world.sent.map(({ limitMs }) => Math.round(limitMs / 1000))).toEqual([30, 60]);
  world.reply = () => ({ kind: "arrived" });
  page.reconnect();
  await later(0);
  expect(page.getState().arrived.has("a")).toBe(true);
});

test("a file that was removed is not sent, and one that is put back is sent anew", async () => {
  const world = new World();
  const page = world.openPage();
  await page.add(file("a"));
  world.reply = () => ({ kind: "held" });
  await page.add(file("b"));
  await later(0);
  const putBack = page.withdraw("a");
  page.withdraw("b");
  world.sent = [];
  await putBack();
  await later(60);
  expect(new Set(world.sent.map(({ hash }) => hash))).toEqual(new Set(["a"]));
  expect([...world.kept.keys()]).toEqual(["a"]);
});
