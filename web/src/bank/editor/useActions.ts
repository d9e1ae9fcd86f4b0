import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useMemo, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { ApiError } from "../../platform/api/client.ts";
import { toast, toastFailure, withdrawUndo } from "../../platform/ui/Toast.tsx";
import { refreshPools } from "../pools/pools.ts";
import { listAddress } from "../pools/questions/bookmark.ts";
import { outcomeOf } from "../pools/restore.ts";
import { addressOf, deleteQuestion, undelete } from "./calls.ts";
import { handOver } from "./handover.ts";
import { findField, focusField } from "./problems.ts";
import { isConflict, type Session } from "./session.ts";
import type { Question } from "./work.ts";

export type Actions = ReturnType<typeof useActions>;

/** A refusal's problem, if the editor has the field that it names. */
function fieldProblemOf(error: Error | null) {
  return error instanceof ApiError ? error.details.find(({ field }) => findField(field)) : undefined;
}

async function bringBack(question: Question, trashId: number) {
  const outcome = await undelete(trashId);
  if (outcome.restored > 0) navigate(addressOf(question));
  else toast(outcomeOf(outcome));
}

function savedAs({ draft, version, warnings }: Question, before: Question | null): string {
  if (draft) return t`Draft saved.`;
  if (version === before?.version) return t`Saved.`;
  return [t`Version ${version} is published.`, ...warnings.slice(0, 1)].join(" ");
}

/** What the editor's buttons do, and what they say afterwards. */
export function useActions(session: Session, leaveAsItIs: () => void, showProblems: (shows: boolean) => void) {
  const { mutate, isPending, error } = useMutation({ mutationFn: (call: () => Promise<unknown>) => call() });
  const problem = useMemo(() => fieldProblemOf(error), [error]);

  /** `then` runs only if the editor is still open. */
  function run<T>(call: () => Promise<T>, then: (outcome: T) => void) {
    if (isPending) return;
    mutate(call, {
      onSuccess: (outcome) => then(outcome as T),
      onError(error) {
        const problem = fieldProblemOf(error);
        if (!problem) return;
        // The list of categories may still hold one that is gone.
        if (problem.field === "categoryId") refreshPools();
        showProblems(true);
        focusField(problem.field);
      },
    });
  }

  const lastUndo = useRef(() => {});
  useEffect(() => () => withdrawUndo(lastUndo.current), []);

  const hasDiscarded = Boolean(session.getState().discarded);
  useEffect(() => {
    if (!hasDiscarded) withdrawUndo(session.bringBackDiscarded);
  }, [hasDiscarded, session]);

  function offerUndo(message: string, undo: () => void) {
    lastUndo.current = undo;
    toast(message, undo);
  }

  function offerDraft(trashId: number | null) {
    if (!trashId) return;
    offerUndo(t`The draft is in the trash.`, () =>
      session.restoreDraft(trashId).then((restored) => toast(outcomeOf(restored)), toastFailure),
    );
  }

  function restore(number: number) {
    const before = session.getState().base?.version;
    run(
      () => session.restore(number),
      () => {
        const version = session.getState().base?.version ?? number;
        if (version === before) toast(t`Version ${number} is the same as the current one, so nothing was published.`);
        else toast(t`Version ${number} is published again, as version ${version}.`);
      },
    );
  }

  function save(publish: boolean) {
    const { base } = session.getState();
    run(
      () => session.save(publish),
      (question) => {
        if (publish) showProblems(false);
        toast(savedAs(question, base));
        if (location.pathname === addressOf(question)) return;
        leaveAsItIs();
        handOver(question);
        navigate(addressOf(question), { replace: true });
      },
    );
  }

  function remove() {
    const { base } = session.getState();
    if (!base) return;
    run(
      () => deleteQuestion(base),
      ({ trashId }) => {
        leaveAsItIs();
        navigate(listAddress(base.poolId));
        toast(t`The question is in the trash.`, () => bringBack(base, trashId).catch(toastFailure));
      },
    );
  }

  return {
    isBusy: isPending,
    /** The preview finds the problems of the content, but knows nothing of the name, the category and the tags. */
    filingProblem: problem && ["name", "categoryId", "tags"].includes(problem.field) ? problem : undefined,
    failure: problem || isConflict(error) ? null : error,
    save,
    remove,
    saveAsNew() {
      session.detach();
      save(false);
    },
    discardChanges: () =>
      run(
        async () => session.discardChanges(),
        () => offerUndo(t`Your changes are discarded.`, session.bringBackDiscarded),
      ),
    bringBackDiscarded: session.bringBackDiscarded,
    discardDraft: () => run(session.discardDraft, offerDraft),
    restore,
    keepMine() {
      session.keepMine();
      toast(t`Your text stays. Save or publish it to replace theirs.`);
      focusField("config.prompt");
    },
    takeTheirs() {
      session.takeTheirs();
      offerUndo(t`Their version has replaced your text.`, session.bringBackDiscarded);
      focusField("config.prompt");
    },
  };
}
