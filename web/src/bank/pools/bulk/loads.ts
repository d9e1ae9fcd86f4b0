import { plural, t } from "@lingui/core/macro";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";

const list = new Intl.ListFormat("en-GB");

export function titleOfLoad({ added, updated, removed }: Schemas["PastLoad"]): string {
  const parts = Object.entries({ added, updated, removed }).filter(([, questions]) => questions > 0);
  return t`An import ${{ parts: list.format(parts.map(([verb, questions]) => `${verb} ${plural(questions, { one: "# question", other: "# questions" })}`)) }}.`;
}

/** Gives the words for how it went. */
export async function undoLoad(id: number, loadId: number): Promise<string> {
  const { reverted, removed, restored, left, gone } = await reply(
    api.POST("/app/api/pools/{id}/loads/{loadId}/undo", { params: { path: { id, loadId } } }),
  );
  const undone = reverted + removed + restored;
  const sentences = [
    left + gone > 0
      ? t`That is undone for ${plural(undone, { one: "# question", other: "# questions" })}.`
      : t`That is undone.`,
    left > 0 && t`Left ${plural(left, { one: "# question", other: "# questions" })} alone, because of a later change.`,
    gone > 0 &&
      t`The trash was emptied since, so ${plural(gone, { one: "# question", other: "# questions" })} could not come back.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
