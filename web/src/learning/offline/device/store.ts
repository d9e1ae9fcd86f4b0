/** What this device holds for practice with no network. It shows one account's, and only to that account. */

import { t } from "@lingui/core/macro";
import type { DBSchema } from "idb";
import type { Schemas } from "../../../platform/api/client.ts";
import { databaseNamed } from "../../../platform/device/database.ts";
import { ownership } from "../../../platform/device/ownership.ts";
import { MEDIA_CACHE } from "../../../platform/worker/names.ts";
import type { Sitting } from "../sitting/sitting.ts";

export type KeptQuiz = Schemas["KeptQuiz"];
export type KeptQuestion = Schemas["KeptQuestion"];
export type Receipt = Schemas["SittingReceipt"] & { key: string; name: string };

export interface Shelf {
  /** The server's latest list of what to keep. */
  list: Schemas["Keeping"];
  /** How far the server's clock was then ahead of this device's. */
  clockOffsetMs: number;
  /** Questions whose answers have reached the server since it made the list, in that order. */
  answered: number[];
  /** Of the sittings that were sent last, newest first. */
  receipts: Receipt[];
}

/** Says what a kept question is, without the cost of reading it. */
export interface Label extends Pick<KeptQuestion, "id" | "version" | "publishedAt"> {
  addresses: string[];
  /** Its deals have values of their own. */
  hasValues?: boolean;
}

/** A later release must go on reading `sittings`, which may hold the only copy of an answer. */
interface Stores extends DBSchema {
  /** By account, as are the pins. */
  shelves: { key: number; value: Shelf };
  pins: { key: number; value: number[] };
  labels: { key: number; value: Label };
  questions: { key: number; value: KeptQuestion };
  sittings: { key: string; value: Sitting; indexes: { userId: number } };
}

export const database = databaseNamed<Stores>("quizhall-offline", (db) => {
  db.createObjectStore("shelves");
  db.createObjectStore("pins");
  db.createObjectStore("labels", { keyPath: "id" });
  db.createObjectStore("questions", { keyPath: "id" });
  db.createObjectStore("sittings", { keyPath: "key" }).createIndex("userId", "userId");
});

/** Whose quizzes are kept. Another account's unsent answers stay, out of sight, for when it signs in again. */
export const { owner, forgetAllBut, becomeOwner } = ownership("offline-account", async () => {
  const db = await database();
  await Promise.all([db.clear("shelves"), db.clear("labels"), db.clear("questions"), caches.delete(MEDIA_CACHE)]);
});

/** The database, for a write that must not follow a sign-out in this tab or another. */
export async function databaseOf(userId: number) {
  const db = await database();
  if (owner() !== userId) throw new Error(t`You are no longer signed in on this device.`);
  return db;
}

/** Removes all that the device has of this account, with its unsent answers. */
export async function erase(userId: number) {
  const db = await database();
  const keys = await db.getAllKeysFromIndex("sittings", "userId", userId);
  await Promise.all([db.delete("pins", userId), ...keys.map((key) => db.delete("sittings", key))]);
  await forgetAllBut(undefined);
}

export async function changeShelf(userId: number, change: (shelf: Shelf) => Partial<Shelf>) {
  const { store, done } = (await databaseOf(userId)).transaction("shelves", "readwrite");
  const shelf = await store.get(userId);
  await Promise.all([shelf && store.put({ ...shelf, ...change(shelf) }, userId), done]);
}

export const sittingsOf = async (userId: number) =>
  (await (await database()).getAllFromIndex("sittings", "userId", userId)).sort((a, b) => a.startedAt - b.startedAt);

/** Gives the sitting as it then is. Two tabs take turns, and the change is on the disk before this resolves. */
export async function changeSitting({ userId, key }: Sitting, change: (latest: Sitting) => Partial<Sitting>) {
  const { store, done } = (await databaseOf(userId)).transaction("sittings", "readwrite", { durability: "strict" });
  const latest = await store.get(key);
  const changed = latest && { ...latest, ...change(latest) };
  await Promise.all([changed && store.put(changed), done]);
  return changed;
}

/** A browser that is short of room may otherwise empty the store. */
export const askToPersist = () => void navigator.storage.persist?.().catch(() => false);
