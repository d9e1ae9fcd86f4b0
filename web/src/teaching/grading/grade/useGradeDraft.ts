import { useMe } from "../../../identity/account/session.ts";
import { useStored } from "../../../platform/ui/useStored.ts";
import type { Reviewed } from "../grading.ts";

export interface Draft {
  points: string;
  comment: string;
  /** That of the grade which was in view when the typing began. */
  revision: number;
}

/** What is typed and not yet saved stays with its answer, also across a reload. */
export function useGradeDraft({ attemptId, id, marking, comment }: Reviewed) {
  const [drafts, change] = useStored<Record<string, Draft | undefined>>("sessionStorage", `grading ${useMe().id}`, {});
  const key = `${attemptId} ${id}`;
  const stored = { points: String(marking?.given ?? ""), comment: comment ?? "", revision: marking?.revision ?? 0 };
  const draft = drafts[key] ?? stored;
  const isChanged = draft.points !== stored.points || draft.comment !== stored.comment;
  const set = (draft: Draft | undefined) => change((drafts) => ({ ...drafts, [key]: draft }));
  return {
    draft,
    isChanged,
    isOvertaken: isChanged && draft.revision !== stored.revision,
    edit(part: Partial<Draft>) {
      const edited = { ...(isChanged ? draft : stored), ...part };
      set(edited.points === stored.points && edited.comment === stored.comment ? undefined : edited);
    },
    set,
  };
}
