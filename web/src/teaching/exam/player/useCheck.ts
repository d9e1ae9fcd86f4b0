import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "react";
import { ApiError, api, asRepeated, isPassing, reply } from "../../../platform/api/client.ts";
import { NotYet, useRetried } from "../../../platform/api/useRetried.ts";
import { isUnsent, type Outbox } from "../answers/Outbox.ts";
import { fingerprint, type Payload } from "../answers/slot.ts";
import { noteChecking, reread } from "./attempt.ts";

/** The revision under which the server has the answer that the student asked to check. */
async function delivered(outbox: Outbox, itemId: number, payload: Payload): Promise<number> {
  await outbox.flush();
  const slot = outbox.getState().slots.get(itemId);
  if (slot && fingerprint(slot.stored.payload) === fingerprint(payload)) return slot.stored.revision;
  if (slot?.refusal) throw new Error(t`Nothing was checked, because this answer cannot be saved.`);
  if (slot && isUnsent(slot) && fingerprint(slot.draft?.payload ?? null) === fingerprint(payload)) {
    throw new NotYet(t`Your answer is not saved yet, so nothing was checked. Check your connection.`);
  }
  throw new Error(t`Nothing was checked, because your answer has changed since.`);
}

/** A check names its answer's revision, so the server counts it once however often it is sent. */
export function useCheck(id: number, itemId: number, outbox: Outbox, onDone: () => void) {
  // Until a check has its reply, a press asks for that reply again. Another check would cost a try for unseen marks.
  const unanswered = useRef<number>(undefined);
  useEffect(
    () => () => {
      if (unanswered.current !== undefined) reread(id);
    },
    [id],
  );

  return useRetried(async (payload: Payload) => {
    unanswered.current ??= await delivered(outbox, itemId, payload);
    const params = { path: { id, itemId }, query: { revision: unanswered.current } };
    try {
      const call = api.POST("/app/api/attempts/{id}/answers/{itemId}/check", { params, ...asRepeated() });
      noteChecking(id, itemId, await reply(call));
      unanswered.current = undefined;
    } catch (error) {
      if (error instanceof ApiError && !isPassing(error)) {
        unanswered.current = undefined;
        reread(id);
      }
      throw error;
    }
  }, onDone);
}
