import { plural, t } from "@lingui/core/macro";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";

export function outcomeOf({ quiz, restored, duplicates, category, draftOf }: Schemas["Restored"]): string {
  if (draftOf) return t`The draft is back.`;
  const sentences = category
    ? [
        plural(
          { count: restored },
          {
            one: `“${{ category: category.path }}” is back, with # question.`,
            other: `“${{ category: category.path }}” is back, with # questions.`,
          },
        ),
        category.movedSince > 0 &&
          plural(
            { count: category.movedSince },
            {
              one: "Left # question that someone has moved since.",
              other: "Left # questions that someone has moved since.",
            },
          ),
      ]
    : [
        plural(
          { count: restored },
          { one: `Restored # question in “${quiz}”.`, other: `Restored # questions in “${quiz}”.` },
        ),
        duplicates > 0 &&
          plural(
            { count: duplicates },
            {
              one: "Left # question in the trash, because the quiz now has the same text and choices.",
              other: "Left # questions in the trash, because the quiz now has the same text and choices.",
            },
          ),
      ];
  return sentences.filter(Boolean).join(" ");
}

/** Brings back what one deletion took, and gives the words for how that went. */
export const restore = (trashId: number) =>
  reply(api.POST("/app/api/trash/{id}/restore", byId(trashId))).then(outcomeOf);
