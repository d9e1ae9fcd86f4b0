import { api, byId, reply } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";

/** Brings back what one deletion took, and gives the words for how that went. */
export async function restore(trashId: number): Promise<string> {
  const { quiz, restored, duplicates } = await reply(api.POST("/app/api/trash/{id}/restore", byId(trashId)));
  const rest = duplicates > 0 ? ` Left ${count(duplicates, "question")} in the trash, which the quiz has again.` : "";
  return `Restored ${count(restored, "question")} in “${quiz}”.${rest}`;
}
