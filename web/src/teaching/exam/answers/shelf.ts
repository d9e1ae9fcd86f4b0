import type { Unsent } from "./slot.ts";

export type Shelved = Record<number, Unsent>;

const prefixOf = (userId: number, attemptId: number) => `unsent-${userId}-${attemptId}-`;

function read(prefix: string): [key: string, Shelved][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => [key, JSON.parse(localStorage.getItem(key) ?? "{}")]);
  } catch {
    return [];
  }
}

export const hasUnsent = (userId: number, attemptId: number) =>
  read(prefixOf(userId, attemptId)).some(([, shelved]) => Object.values(shelved).some(({ draft }) => draft));

/** An attempt's unsent answers, in the browser's storage. Each page has a key of its own, so none overwrites another's. */
export class Shelf {
  private readonly prefix: string;
  private readonly key: string;

  constructor(userId: number, attemptId: number) {
    this.prefix = prefixOf(userId, attemptId);
    this.key = this.prefix + Math.random().toString(36).slice(2);
  }

  /** False if the browser refuses. */
  keep(shelved: Shelved): boolean {
    try {
      if (Object.keys(shelved).length > 0) localStorage.setItem(this.key, JSON.stringify(shelved));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }

  /** Hands over what other pages left. Each is removed once `take` says that it is kept anew. */
  takeOver(take: (shelved: Shelved) => boolean) {
    for (const [key, shelved] of read(this.prefix)) {
      if (key !== this.key && take(shelved)) localStorage.removeItem(key);
    }
  }
}
