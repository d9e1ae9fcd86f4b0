import { t } from "@lingui/core/macro";
import type { Summary } from "../../evaluations/evaluations.ts";
import { figure } from "../../evaluations/settings/values.ts";
import type { Grading } from "./gradebook.ts";

/** A category as its fields hold it. */
export interface Draft {
  name: string;
  weight: string;
  dropLowest: string;
  evaluationIds: number[];
  columnIds: number[];
}

/** An evaluation or a typed column. */
export interface Member {
  list: "evaluationIds" | "columnIds";
  id: number;
  title: string;
}

export const EMPTY: Draft = { name: "", weight: "", dropLowest: "", evaluationIds: [], columnIds: [] };

/** A first grading starts with the exercises in one category and the exams in another. */
export function draftsOf({ categories }: Grading, evaluations: Summary[]): Draft[] {
  if (categories.length > 0) {
    return categories.map((saved) => ({
      ...EMPTY,
      ...saved,
      weight: String(saved.weight),
      dropLowest: String(saved.dropLowest || ""),
    }));
  }
  const proposed = Object.entries({ exercise: t`Exercises`, exam: t`Exams` })
    .map(([mode, name]) => ({
      ...EMPTY,
      name,
      evaluationIds: evaluations.filter((evaluation) => evaluation.mode === mode).map(({ id }) => id),
    }))
    .filter(({ evaluationIds }) => evaluationIds.length > 0);
  return proposed.length > 0 ? proposed.map((draft) => ({ ...draft, weight: String(100 / proposed.length) })) : [EMPTY];
}

/** With the member in the category at `position` alone, or in none. */
export const assigned = (drafts: Draft[], { list, id }: Member, position: number) =>
  drafts.map((draft, at) => {
    const others = draft[list].filter((other) => other !== id);
    return { ...draft, [list]: at === position ? [...others, id] : others };
  });

export const categoriesOf = (drafts: Draft[]) =>
  drafts.map((draft, position) => ({
    ...draft,
    weight: figure(`categories.${position}.weight`, draft.weight),
    dropLowest: Number(draft.dropLowest),
  }));
