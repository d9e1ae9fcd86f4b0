import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { useMe } from "../../identity/account/session.ts";
import { ApiError } from "../../platform/api/client.ts";
import { toast } from "../../platform/ui/Toast.tsx";
import { isUnsaved, Session } from "./session.ts";
import type { Question, Work } from "./work.ts";

let partingSave: Promise<unknown> = Promise.resolve();

/** An editor that opens at once after another has closed must read what that one saved. */
export const afterPartingSave = () => partingSave;

/** Opening the editor again does not help with a full quota, so that refusal is passed on. */
function whyUnsaved(error: unknown): string {
  return error instanceof ApiError && error.code === "quota_exceeded"
    ? [error.message, t`Your changes are kept in this tab, for when you open the editor again.`].join(" ")
    : t`Your changes could not be saved. They are kept in this tab, for when you open the editor again.`;
}

function saveOnLeaving(session: Session) {
  partingSave = session.saveIfNeeded().then(
    (question) =>
      question && toast(question.draft ? t`Your changes are saved as a draft.` : t`Your changes are saved.`),
    (error: unknown) => toast(whyUnsaved(error)),
  );
}

/** Going to another page saves what is unsaved as the draft, and closing the tab asks first. */
export function useSession(poolId: number, question: Question | null, work: Work) {
  const userId = useMe().id;
  const [session] = useState(() => new Session(userId, poolId, question, work));
  const state = useSyncExternalStore(session.subscribe, session.getState);
  const savesOnLeaving = useRef(true);

  useEffect(() => {
    const address = location.pathname;
    const warn = (event: Event) => isUnsaved(session.getState()) && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => {
      removeEventListener("beforeunload", warn);
      if (savesOnLeaving.current && location.pathname !== address) saveOnLeaving(session);
    };
  }, [session]);

  const leaveAsItIs = () => {
    savesOnLeaving.current = false;
  };
  return { session, state, leaveAsItIs };
}
