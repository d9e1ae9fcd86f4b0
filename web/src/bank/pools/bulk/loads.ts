import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { count } from "../../../platform/text/count.ts";

const list = new Intl.ListFormat("en-GB");

export function titleOfLoad({ added, updated, removed }: Schemas["PastLoad"]): string {
  const parts = Object.entries({ added, updated, removed }).filter(([, questions]) => questions > 0);
  return `An import ${list.format(parts.map(([verb, questions]) => `${verb} ${count(questions, "question")}`))}.`;
}

/** Gives the words for how it went. */
export async function undoLoad(id: number, loadId: number): Promise<string> {
  const { reverted, removed, restored, left, gone } = await reply(
    api.POST("/app/api/pools/{id}/loads/{loadId}/undo", { params: { path: { id, loadId } } }),
  );
  const undone = reverted + removed + restored;
  const sentences = [
    left + gone > 0 ? `That is undone for ${count(undone, "question")}.` : "That is undone.",
    left > 0 && `Left ${count(left, "question")} alone, because of a later change.`,
    gone > 0 && `The trash was emptied since, so ${count(gone, "question")} could not come back.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
