import { plural, t } from "@lingui/core/macro";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";

export function outcomeOf({ quiz, restored, duplicates, category, draftOf }: Schemas["Restored"]): string {
  if (draftOf) return t`The draft is back.`;
  const questions = plural(restored, { one: "# question", other: "# questions" });
  if (category) {
    const back = t`“${{ path: category.path }}” is back, with ${questions}.`;
    const { movedSince } = category;
    return movedSince > 0
      ? t`${back} Left ${plural(movedSince, { one: "# question", other: "# questions" })} that someone has moved since.`
      : back;
  }
  const back = t`Restored ${questions} in “${quiz}”.`;
  const left = t`Left ${plural(duplicates, { one: "# question", other: "# questions" })} in the trash, because the quiz now has the same text and choices.`;
  return duplicates > 0 ? `${back} ${left}` : back;
}

/** Brings back what one deletion took, and gives the words for how that went. */
export const restore = (trashId: number) =>
  reply(api.POST("/app/api/trash/{id}/restore", byId(trashId))).then(outcomeOf);
