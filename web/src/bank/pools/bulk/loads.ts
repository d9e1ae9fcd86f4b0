import { plural, t } from "@lingui/core/macro";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { leftAlone, undoneFor } from "./bulk.ts";

export function titleOfLoad({ added, updated, removed }: Schemas["PastLoad"]): string {
  if (added && updated && removed) {
    return t`An import added ${plural(added, { one: "# question", other: "# questions" })}, updated ${plural(updated, { one: "# question", other: "# questions" })} and removed ${plural(removed, { one: "# question", other: "# questions" })}.`;
  }
  if (added && updated) {
    return t`An import added ${plural(added, { one: "# question", other: "# questions" })} and updated ${plural(updated, { one: "# question", other: "# questions" })}.`;
  }
  if (added && removed) {
    return t`An import added ${plural(added, { one: "# question", other: "# questions" })} and removed ${plural(removed, { one: "# question", other: "# questions" })}.`;
  }
  if (updated && removed) {
    return t`An import updated ${plural(updated, { one: "# question", other: "# questions" })} and removed ${plural(removed, { one: "# question", other: "# questions" })}.`;
  }
  if (updated)
    return plural(
      { count: updated },
      { one: "An import updated # question.", other: "An import updated # questions." },
    );
  if (removed)
    return plural(
      { count: removed },
      { one: "An import removed # question.", other: "An import removed # questions." },
    );
  return plural({ count: added }, { one: "An import added # question.", other: "An import added # questions." });
}

/** Gives the words for how it went. */
export async function undoLoad(id: number, loadId: number): Promise<string> {
  const { reverted, removed, restored, left, gone } = await reply(
    api.POST("/app/api/pools/{id}/loads/{loadId}/undo", { params: { path: { id, loadId } } }),
  );
  const undone = reverted + removed + restored;
  const sentences = [
    left + gone > 0 ? undoneFor(undone) : t`That is undone.`,
    left > 0 && leftAlone(left),
    gone > 0 &&
      plural(
        { count: gone },
        {
          one: "The trash was emptied since, so # question could not come back.",
          other: "The trash was emptied since, so # questions could not come back.",
        },
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}
