import { t } from "@lingui/core/macro";
import type { Question } from "../../bank/editor/work.ts";
import { teaches } from "../../identity/account/roles.ts";
import { useMe } from "../../identity/account/session.ts";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { NewPollDialog } from "./NewPollDialog.tsx";
import { POLL_TYPES } from "./polls.ts";

/** Shows only where a poll can be made of the question. */
export function PollButton({ question: { id, published } }: { question: Question }) {
  if (!teaches(useMe()) || !POLL_TYPES.some((type) => type === published?.type)) return null;
  return (
    <DialogButton small dialog={(close) => <NewPollDialog questionId={id} onClose={close} />}>
      {t`Ask as a poll`}
    </DialogButton>
  );
}
