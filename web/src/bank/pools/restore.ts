import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";

export function outcomeOf({ quiz, restored, duplicates, category, draftOf }: Schemas["Restored"]): string {
  if (draftOf) return "The draft is back.";
  const questions = count(restored, "question");
  if (category) {
    const back = `“${category.path}” is back, with ${questions}.`;
    const { movedSince } = category;
    return movedSince > 0 ? `${back} Left ${count(movedSince, "question")} that someone has moved since.` : back;
  }
  const back = `Restored ${questions} in “${quiz}”.`;
  const left = `Left ${count(duplicates, "question")} in the trash, because the quiz now has the same text and choices.`;
  return duplicates > 0 ? `${back} ${left}` : back;
}

/** Brings back what one deletion took, and gives the words for how that went. */
export const restore = (trashId: number) =>
  reply(api.POST("/app/api/trash/{id}/restore", byId(trashId))).then(outcomeOf);
