import { t } from "@lingui/core/macro";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { refreshPools } from "./pools.ts";

/** Says what was done, and offers `undo`, which gives the words for its own outcome. */
export function toastWithUndo(message: string, undo: () => Promise<string>) {
  toast(message, () => {
    toast(t`Undoing…`);
    undo().finally(refreshPools).then(toast, toastFailure);
  });
}
