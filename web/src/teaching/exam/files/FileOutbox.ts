import type { StoredFile } from "../../../bank/questions/files/source.ts";
import { fileLimitMs } from "../../../platform/api/limits.ts";
import type { Prepared } from "./prepare.ts";
import type { FileStore } from "./store.ts";
import type { Outcome, Parcel, Trouble } from "./upload.ts";

export interface Waiting extends StoredFile {
  trouble?: Trouble;
  /** It would outlive this page. It is not known until the browser has answered. */
  isKept?: boolean;
}

export interface Files {
  waiting: ReadonlyMap<string, Waiting>;
  arrived: ReadonlyMap<string, StoredFile>;
  /** Where this page can show the bytes that it has, even once they have arrived. */
  addresses: ReadonlyMap<string, string>;
  /** How many choices of files are being made ready. */
  preparing: number;
}

interface Schedule {
  dueAt: number;
  failures: number;
  /** How often it ran out of time. A line that is slower than expected gets twice as long on the next try. */
  timeouts: number;
}

const RETRY_MS = { first: 2000, longest: 15_000 };
/** For what only a teacher can change. */
const REST_MS = 300_000;

const without = <T>(files: ReadonlyMap<string, T>, hash: string) =>
  new Map([...files].filter(([other]) => other !== hash));

type Store = Pick<FileStore, "labels" | "keep" | "note" | "bytesOf" | "drop">;

/** Files on their way to the server, one at a time. They go apart from the answers, which never wait for them. */
export class FileOutbox {
  private state: Files = { waiting: new Map(), arrived: new Map(), addresses: new Map(), preparing: 0 };
  private readonly listeners = new Set<() => void>();
  private readonly blobs = new Map<string, Blob>();
  private readonly schedules = new Map<string, Schedule>();
  private underWay?: { hash: string; ending: AbortController };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: Store,
    private readonly deliver: (parcel: Parcel) => Promise<Outcome>,
  ) {}

  getState = () => this.state;

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Takes over what other pages have kept for at least `ageMs`, and sends it. */
  async open(ageMs = 0) {
    const left = this.store.labels().filter(({ keptAt }) => Math.abs(Date.now() - keptAt) >= ageMs);
    await Promise.all(
      left.map(async ({ keptAt: _, ...file }) => {
        if (this.state.waiting.has(file.hash)) return;
        this.put({ ...file, isKept: true });
        try {
          const bytes = await this.store.bytesOf(file.hash);
          if (!bytes) return this.remove(file.hash);
          this.hold(file, bytes);
          this.schedule(file.hash, file.trouble ? REST_MS : 0);
        } catch {
          // It stays in the store, for the next try at opening.
          this.forget(file.hash);
        }
      }),
    );
  }

  /** Counts the work that will lead to `add`, so that the page does not say "Saved" meanwhile. */
  async whilePreparing(work: () => Promise<void>) {
    this.publish({ preparing: this.state.preparing + 1 });
    try {
      await work();
    } finally {
      this.publish({ preparing: this.state.preparing - 1 });
    }
  }

  async add(prepared: Prepared) {
    const { bytes, ...file } = prepared;
    this.hold(file, bytes);
    this.put(file);
    this.schedule(file.hash, 0);
    const isKept = await this.store.keep(prepared);
    const waiting = this.state.waiting.get(file.hash);
    if (waiting) this.put({ ...waiting, isKept });
    else await this.store.drop(file.hash);
  }

  /** Stops sending a file. Gives the way to undo that. */
  withdraw(hash: string): () => Promise<void> {
    const blob = this.blobs.get(hash);
    this.remove(hash);
    return async () => {
      if (!blob) return this.publish({ arrived: without(this.state.arrived, hash) });
      const add = async () =>
        void this.add({ hash, mediaType: blob.type, size: blob.size, bytes: await blob.arrayBuffer() });
      await this.whilePreparing(add);
    };
  }

  /** The server says that it has these. */
  learn(files: StoredFile[]) {
    const news = files.filter(({ hash }) => !this.state.arrived.has(hash));
    if (news.length === 0) return;
    this.publish({ arrived: new Map([...this.state.arrived, ...news.map((file) => [file.hash, file] as const)]) });
    for (const { hash } of news) if (this.state.waiting.has(hash)) this.remove(hash);
  }

  /** Tries again at once the files that had one of these troubles. */
  retry(...kinds: Trouble["kind"][]) {
    for (const { trouble, ...file } of this.state.waiting.values()) {
      if (!trouble || !kinds.includes(trouble.kind)) continue;
      this.put(file);
      this.schedule(file.hash, 0);
    }
  }

  /** The network is back. A send from before may hang for minutes, so it starts again. */
  reconnect() {
    this.underWay?.ending.abort();
    this.retry("held");
  }

  private schedule(hash: string, waitMs: number) {
    const { failures = 0, timeouts = 0 } = this.schedules.get(hash) ?? {};
    this.schedules.set(hash, { dueAt: performance.now() + waitMs, failures, timeouts });
    this.sendNext();
  }

  private sendNext() {
    clearTimeout(this.timer);
    if (this.underWay) return;
    const ready = [...this.state.waiting.values()].flatMap((file) => {
      const [blob, schedule] = [this.blobs.get(file.hash), this.schedules.get(file.hash)];
      return blob && schedule && file.trouble?.kind !== "refused" ? { file, blob, schedule } : [];
    });
    const [next] = ready.sort((a, b) => a.schedule.dueAt - b.schedule.dueAt);
    if (!next) return;
    const waitMs = next.schedule.dueAt - performance.now();
    if (waitMs > 0) this.timer = setTimeout(() => this.sendNext(), waitMs);
    else void this.send(next.file, next.blob, next.schedule);
  }

  private async send({ hash, mediaType, size }: StoredFile, blob: Blob, schedule: Schedule) {
    const [ending, startedAt] = [new AbortController(), performance.now()];
    const limitMs = fileLimitMs(size) * 2 ** schedule.timeouts;
    this.underWay = { hash, ending };
    const outcome = await this.deliver({ hash, blob, limitMs, signal: ending.signal });
    this.underWay = undefined;

    const waiting = this.state.waiting.get(hash);
    if (outcome.kind === "arrived") this.learn([{ hash, mediaType, size }]);
    else if (outcome.kind === "unwanted") this.remove(hash);
    else if (waiting && !ending.signal.aborted) {
      this.put({ ...waiting, trouble: outcome });
      this.store.note(hash, outcome.kind === "refused" || outcome.kind === "late" ? { kind: outcome.kind } : undefined);
      const now = performance.now();
      const longest = outcome.kind === "held" ? RETRY_MS.longest : REST_MS;
      // Chance keeps a room full of browsers from all coming back together.
      const soon = Math.min(longest, RETRY_MS.first * 2 ** schedule.failures) * (1 - Math.random() / 2);
      this.schedules.set(hash, {
        dueAt: now + (outcome.kind === "late" ? REST_MS : soon),
        failures: schedule.failures + 1,
        timeouts: schedule.timeouts + Number(now - startedAt >= limitMs),
      });
    }
    this.sendNext();
  }

  private hold({ hash, mediaType }: StoredFile, bytes: ArrayBuffer) {
    if (this.blobs.has(hash)) return;
    const blob = new Blob([bytes], { type: mediaType });
    this.blobs.set(hash, blob);
    this.publish({ addresses: new Map(this.state.addresses).set(hash, URL.createObjectURL(blob)) });
  }

  /** One that had arrived is sent again, since the server does not keep a file that was taken out of its answer. */
  private put(file: Waiting) {
    const { waiting, arrived } = this.state;
    this.publish({ waiting: new Map(waiting).set(file.hash, file), arrived: without(arrived, file.hash) });
  }

  private remove(hash: string) {
    void this.store.drop(hash);
    this.forget(hash);
  }

  private forget(hash: string) {
    if (this.underWay?.hash === hash) this.underWay.ending.abort();
    this.schedules.delete(hash);
    this.publish({ waiting: without(this.state.waiting, hash) });
  }

  private publish(change: Partial<Files>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}

/** A file that can still count would be lost with this page, or be sent only when the app is next opened. */
export const isBusy = ({ waiting, preparing }: Files) =>
  preparing > 0 || [...waiting.values()].some(({ trouble }) => !trouble || trouble.kind === "held");
