import { useMutation } from "@tanstack/react-query";
import { useEffect, useMemo, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { ApiError } from "../../platform/api/client.ts";
import { toast, toastFailure, withdrawUndo } from "../../platform/ui/Toast.tsx";
import { listAddress } from "../pools/questions/bookmark.ts";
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
  const { restored } = await undelete(trashId);
  if (restored > 0) navigate(addressOf(question));
  else toast("The quiz has that question again, so the deleted one stays in the trash.");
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
        showProblems(true);
        focusField(problem.field);
      },
    });
  }

  const lastUndo = useRef(() => {});
  useEffect(() => () => withdrawUndo(lastUndo.current), []);

  /** Undoing puts the work back into the fields as it is now. */
  function prepareUndo(message: string) {
    const { work } = session.getState();
    return () => {
      lastUndo.current = () => session.edit(work);
      toast(message, lastUndo.current);
    };
  }

  function save(publish: boolean) {
    const { base } = session.getState();
    run(
      () => session.save(publish),
      (question) => {
        if (publish) showProblems(false);
        const isNewVersion = question.version !== base?.version;
        if (question.draft) toast("Draft saved.");
        else toast(isNewVersion ? `Version ${question.version} is published.` : "Saved.");
        if (base) return;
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
        toast("The question is in the trash.", () => bringBack(base, trashId).catch(toastFailure));
      },
    );
  }

  return {
    isBusy: isPending,
    /** The preview finds the problems of the content, but knows nothing of the category and the tags. */
    filingProblem: problem && ["categoryId", "tags"].includes(problem.field) ? problem : undefined,
    failure: problem || isConflict(error) ? null : error,
    save,
    remove,
    saveAsNew() {
      session.detach();
      save(false);
    },
    discardChanges: () => run(async () => session.discardChanges(), prepareUndo("Your changes are discarded.")),
    discardDraft: () => run(session.discardDraft, prepareUndo("The draft is discarded.")),
    restore: (number: number) =>
      run(
        () => session.restore(number),
        () => toast(`Version ${number} is published again, as version ${session.getState().base?.version}.`),
      ),
    keepMine() {
      session.keepMine();
      toast("Your text stays. Save or publish it to replace theirs.");
      focusField("config.prompt");
    },
    takeTheirs() {
      const offerUndo = prepareUndo("Their version has replaced your text.");
      session.takeTheirs();
      offerUndo();
      focusField("config.prompt");
    },
  };
}
