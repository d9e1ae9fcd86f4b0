import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { useMe } from "../../identity/account/session.ts";
import { toast } from "../../platform/ui/Toast.tsx";
import { isUnsaved, Session } from "./session.ts";
import type { Question, Work } from "./work.ts";

let partingSave: Promise<unknown> = Promise.resolve();

/** An editor that opens at once after another has closed must read what that one saved. */
export const afterPartingSave = () => partingSave;

function saveOnLeaving(session: Session) {
  partingSave = session.saveIfNeeded().then(
    (question) => question && toast("Your changes are saved as a draft."),
    () => toast("Your changes could not be saved. They are kept in this tab, for when you open the editor again."),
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
