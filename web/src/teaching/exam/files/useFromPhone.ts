import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import { toast } from "../../../platform/ui/Toast.tsx";
import { filesAt, withFile } from "../answers/attached.ts";
import { fieldsIn } from "../answers/fields.ts";
import type { Outbox } from "../answers/Outbox.ts";
import { changed, wanted } from "../answers/slot.ts";
import type { Item } from "../exam.ts";
import { useFiles } from "./useFiles.ts";

type PhoneFile = Schemas["PhoneFile"];

const keyOf = ({ itemId, part, hash }: PhoneFile) => `${itemId} ${part} ${hash}`;

function limitAt(item: Item, part: number | null): number {
  const shown = part === null ? item : fieldsIn({ shown: item, given: null })[part]?.shown;
  return (shown?.type === "open" && shown.view.attachments) || 0;
}

/** The server has put a phone's file into the answer already. Once a save names it, it can be turned and removed too. */
export function useFromPhone(items: Item[], outbox: Outbox, isLocked: boolean) {
  const { fromPhone, askedAt } = useFiles();
  // The list lags behind the saves, and must not bring back a file that was removed meanwhile. But one that is still
  // listed after its answer was saved is still in that answer.
  const savedAt = useRef(new Map<string, number>());

  useEffect(() => {
    if (!fromPhone || isLocked) return;
    for (const file of fromPhone) {
      const { itemId, part = null, hash, turns } = file;
      const position = items.findIndex(({ id }) => id === itemId);
      const [item, slot] = [items[position], outbox.getState().slots.get(itemId)];
      if (!item || !slot) continue;
      if (savedAt.current.get(keyOf(file)) === Infinity && !slot.draft)
        savedAt.current.set(keyOf(file), performance.now());
      if (askedAt <= (savedAt.current.get(keyOf(file)) ?? 0)) continue;
      const payload = withFile(wanted(slot).payload, { part, hash, turns });
      // It waits until the student has removed another.
      if (filesAt(payload, part).length > limitAt(item, part)) continue;
      savedAt.current.set(keyOf(file), Infinity);
      outbox.edit(itemId, (slot, now) => changed(slot, { payload }, now));
      toast(t`A file from your phone is now in your answer to question ${{ number: position + 1 }}.`);
    }
  });
}
