/** A sitting leaves the device only once the server has acknowledged it, or the learner has discarded it. */

import { plural } from "@lingui/core/macro";
import { POOLS_KEY } from "../../../bank/pools/pools.ts";
import { ApiError, api, asRepeated, byId, isPassing, reply } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { refreshDevice } from "../../../platform/device/ownership.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type Sitting, sittingAddress } from "../sitting/sitting.ts";
import { KEEP_KEY } from "./keep.ts";
import { noteRefusal } from "./refusals.ts";
import { changeShelf, changeSitting, database, sittingsOf } from "./store.ts";

export const SEND_KEY = ["offline", "send"];

/** The server grades the whole sitting before it replies. */
const SEND_MS = 30_000;
const RECEIPTS_KEPT = 5;

/** The page of a sitting holds the lock of this name, so that no other tab ends it. */
export const lockOf = (key: string) => `offline-sitting-${key}`;

async function isOnScreen({ key }: Sitting) {
  const { held = [] } = await navigator.locks.query();
  return location.pathname === sittingAddress(key) || held.some(({ name }) => name === lockOf(key));
}

/** One that was left half done can be continued for as long as there is no server to send it to. */
async function ended(sitting: Sitting) {
  if (sitting.isEnded) return sitting;
  if (await isOnScreen(sitting)) return undefined;
  await reply(api.GET("/app/api/me"));
  return (await isOnScreen(sitting)) ? undefined : changeSitting(sitting, () => ({ isEnded: true }));
}

async function deliver({ key, userId, poolId, name, mode, keptAt, clockOffsetMs, turns }: Sitting) {
  const answers = turns.map(({ given }) => given);
  const body = { key, userId, mode, keptAt, sentAt: new Date(Date.now() + clockOffsetMs).toISOString(), answers };
  const call = { ...byId(poolId), ...asRepeated(SEND_MS), body };
  const receipt = await reply(api.POST("/app/api/pools/{id}/offline/sittings", call));
  await changeShelf(userId, ({ answered, receipts }) => ({
    answered: [...answered, ...answers.map(({ questionId }) => questionId)],
    receipts: [{ ...receipt, key, name }, ...receipts.filter((other) => other.key !== key)].slice(0, RECEIPTS_KEPT),
  }));
  const saved = plural(
    { count: receipt.counted },
    {
      one: `Saved # answer that you gave offline in “${name}”.`,
      other: `Saved # answers that you gave offline in “${name}”.`,
    },
  );
  toast(receipt.leftOut > 0 ? `${saved} ${leftOutWords(receipt.leftOut)}` : saved);
  void refresh(KEEP_KEY);
  void refresh(POOLS_KEY);
}

export const leftOutWords = (count: number) =>
  plural(count, {
    one: "# answer was left out, because its question is gone or cannot take it.",
    other: "# answers were left out, because their questions are gone or cannot take them.",
  });

async function sendEach(userId: number) {
  for (const found of await sittingsOf(userId)) {
    const sitting = await ended(found);
    if (!sitting) continue;
    try {
      if (sitting.turns.length > 0) await deliver(sitting);
      await (await database()).delete("sittings", sitting.key);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status === 401 || error.code === "other_account") throw error;
      // It is tried again, since a quiz can come back, but the others do not wait for it.
      if (!isPassing(error)) await changeSitting(sitting, () => ({ refusal: noteRefusal(sitting, error) }));
    }
  }
}

export async function send(userId: number) {
  if ((await sittingsOf(userId)).length === 0) return;
  await navigator.locks.request("offline-send", () => sendEach(userId).finally(refreshDevice));
}
