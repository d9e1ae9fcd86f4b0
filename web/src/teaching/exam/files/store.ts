/**
 * The files that the server has yet to take. Their bytes are in IndexedDB. Each also has a label in local storage, so
 * that a page knows of them without waiting for the database.
 */

import type { DBSchema } from "idb";
import type { StoredFile } from "../../../bank/questions/files/source.ts";
import { databaseNamed } from "../../../platform/device/database.ts";
import type { Prepared } from "./prepare.ts";
import type { Trouble } from "./upload.ts";

export interface Label extends StoredFile {
  keptAt: number;
  /** Only one that another try would not mend. Its message is not kept, since the next page may be in another language. */
  trouble?: Trouble;
}

interface Stores extends DBSchema {
  /** Under its label's key. Safari's private windows store no `Blob`. */
  bytes: { key: string; value: ArrayBuffer };
}

const PREFIX = "file-";
/** By then, nobody is coming back for it. */
const KEPT_FOR_MS = 90 * 24 * 3600_000;

const database = databaseNamed<Stores>("quizhall-files", (db) => void db.createObjectStore("bytes"));

function read(prefix: string): [key: string, Label][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => [key, JSON.parse(localStorage.getItem(key) ?? "{}")]);
  } catch {
    return [];
  }
}

async function remove(key: string) {
  try {
    localStorage.removeItem(key);
    await (await database()).delete("bytes", key);
  } catch {
    // What a browser refuses to remove, it has refused to keep.
  }
}

/** One attempt's. */
export class FileStore {
  private readonly prefix: string;

  constructor(userId: number, attemptId: number) {
    this.prefix = `${PREFIX}${userId}-${attemptId}-`;
  }

  labels = () => read(this.prefix).map(([, label]) => label);

  /** False if the browser refuses. */
  async keep({ bytes, ...file }: Prepared): Promise<boolean> {
    const key = this.prefix + file.hash;
    try {
      await (await database()).put("bytes", bytes, key);
      localStorage.setItem(key, JSON.stringify({ ...file, keptAt: Date.now() } satisfies Label));
      return true;
    } catch {
      await remove(key);
      return false;
    }
  }

  note(hash: string, trouble: Trouble | undefined) {
    try {
      for (const [key, label] of read(this.prefix + hash)) {
        localStorage.setItem(key, JSON.stringify({ ...label, trouble }));
      }
    } catch {
      // The next page then hears it from the server.
    }
  }

  bytesOf = async (hash: string) => (await database()).get("bytes", this.prefix + hash);

  drop = (hash: string) => remove(this.prefix + hash);
}

export const countUnsentFiles = (userId: number, attemptId: number) => new FileStore(userId, attemptId).labels().length;

/** Of all attempts, those that can still count. */
export const countFilesOnTheirWay = (userId: number) =>
  read(`${PREFIX}${userId}-`).filter(([, { trouble }]) => !trouble).length;

export const attemptsWithFiles = (userId: number) => [
  ...new Set(read(`${PREFIX}${userId}-`).map(([key]) => Number(key.split("-")[2]))),
];

/** Whoever's they are, since a school's computer may never see their student again. */
export async function dropOldFiles() {
  const old = read(PREFIX).filter(([, { keptAt }]) => Date.now() - keptAt > KEPT_FOR_MS);
  await Promise.all(old.map(([key]) => remove(key)));
}
