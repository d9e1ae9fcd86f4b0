import { plural, t } from "@lingui/core/macro";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { queryClient, refresh } from "../../../platform/api/queries.ts";
import { titleOf } from "../../../platform/text/Excerpt.tsx";
import { type Evaluation, evaluationQuery, isOver, itemSaves, patch, update } from "../evaluations.ts";

export type Item = Schemas["EvaluationItem"];

/** This only spares people a refusal: the server decides. */
export const mayEditItems = ({ hasBegun, state }: Evaluation) => !hasBegun && !isOver(state);

export const questionCountOf = ({ draw }: Item) => draw?.from.count ?? 1;

export const isBehind = ({ question }: Item) => question !== null && (question.latestVersion ?? 0) > question.version;

/** Adding it again would not bring back what the evaluation holds: a correction, an older version, or fixed candidates. */
export const isIrreplaceable = (item: Item, { state }: Evaluation) =>
  item.question ? item.question.corrected || item.question.poolId === null || isBehind(item) : state !== "draft";

export const nameOf = (item: Item) =>
  item.question
    ? titleOf(item.question)
    : t`${plural({ count: questionCountOf(item) }, { one: "# random question", other: "# random questions" })} from ${{ source: item.draw?.name ?? "" }}`;

/** Each save gives every item a new id, so a row is known by what it holds. Two draws may hold the same. */
export function keysOf(items: Item[]): string[] {
  const seen = new Map<string, number>();
  return items.map(({ question, draw }) => {
    const holds = JSON.stringify(question?.id ?? draw?.from);
    seen.set(holds, (seen.get(holds) ?? 0) + 1);
    return `${holds} ${seen.get(holds)}`;
  });
}

const wanted = ({ question, draw, points, bonus, neutralised }: Item) => ({
  questionId: question?.id,
  draw: draw?.from,
  points,
  bonus,
  neutralised,
});

/** Each evaluation as the server last confirmed it, for as long as its page is ahead of that. */
const confirmed = new Map<number, Evaluation>();

/**
 * Shows a change at once, and saves it after those before it. Each save names the revision that the last one gave, so
 * a colleague's change in between refuses them all. The `renewed` items go to their questions' latest versions.
 */
export async function editItems(id: number, change: (items: Item[]) => Item[], renewed: Item[] = []) {
  const { queryKey } = evaluationQuery(id);
  await queryClient.cancelQueries({ queryKey, exact: true });
  const before = queryClient.getQueryData(queryKey) ?? (await queryClient.fetchQuery(evaluationQuery(id)));
  const shown = change(before.items);
  queryClient.setQueryData(queryKey, { ...before, items: shown });

  const isRenewed = ({ question }: Item) => renewed.some((item) => item.question?.id === question?.id);
  const items = shown.map((item) => ({ ...wanted(item), latestVersion: isRenewed(item) }));
  const save = Promise.resolve(itemSaves.get(id) ?? before).then((last) => {
    confirmed.set(id, last);
    return reply(patch(id, { items, revision: last.revision }));
  });
  itemSaves.set(id, save);
  try {
    confirmed.set(id, await save);
  } catch (refusal) {
    refresh(queryKey);
    throw refusal;
  } finally {
    if (itemSaves.get(id) === save) {
      queryClient.setQueryData(queryKey, confirmed.get(id));
      itemSaves.delete(id);
      confirmed.delete(id);
    }
  }
}

export const addQuestions = (id: number, questionIds: number[]) =>
  update(id, () => api.POST("/app/api/evaluations/{id}/items", { ...byId(id), body: { questionIds } }));

export const addDraw = ({ id, items, revision }: Evaluation, draw: Schemas["Draw"]) =>
  update(id, () => patch(id, { items: [...items.map(wanted), { draw }], revision }));
