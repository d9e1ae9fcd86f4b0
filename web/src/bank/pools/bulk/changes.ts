import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { andList } from "../../../platform/language/format.ts";
import { movedTo } from "./bulk.ts";

type Change = Schemas["BulkChange"];

const quoted = (names: string[]) => andList(names.map((name) => t`“${name}”`));

export function tagged(addedTags: string[], removedTags: string[], count: number): string {
  const [added, removed] = [quoted(addedTags), quoted(removedTags)];
  if (!removed)
    return plural({ count }, { one: `Added ${added} to # question.`, other: `Added ${added} to # questions.` });
  if (!added)
    return plural(
      { count },
      { one: `Removed ${removed} from # question.`, other: `Removed ${removed} from # questions.` },
    );
  return plural(
    { count },
    {
      one: `Added ${added} and removed ${removed} on # question.`,
      other: `Added ${added} and removed ${removed} on # questions.`,
    },
  );
}

/** A sentence for each thing that it did. */
export function titleOfChange(change: Change): string {
  const { count } = change;
  if (change.action === "move") return movedTo(count, change.category);
  if (change.action === "tag") return tagged(change.added, change.removed, count);
  const { moved, category, sortedInto, added, removed, important, disabled, formerName, formerNote } = change;
  const sentences = [
    moved && movedTo(count, category),
    sortedInto.length > 0 &&
      plural(
        { count },
        {
          one: `Sorted # question into ${{ categories: quoted(sortedInto) }}.`,
          other: `Sorted # questions into ${{ categories: quoted(sortedInto) }}.`,
        },
      ),
    added.length + removed.length > 0 && tagged(added, removed, count),
    important === true && plural({ count }, { one: "Starred # question.", other: "Starred # questions." }),
    important === false && plural({ count }, { one: "Unstarred # question.", other: "Unstarred # questions." }),
    disabled === true &&
      plural(
        { count },
        { one: "Left # question out of your practice.", other: "Left # questions out of your practice." },
      ),
    disabled === false &&
      plural(
        { count },
        { one: "Brought # question back into your practice.", other: "Brought # questions back into your practice." },
      ),
    formerName === "" && t`Named a question.`,
    formerName && t`Changed the name of the question “${formerName}”.`,
    formerNote === "" && t`Wrote your note on a question.`,
    formerNote && t`Changed your note on a question.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** It can be copied from here even when a later change is in the way of the undo. */
export const formerText = (change: Change) =>
  change.action === "edit" && change.formerNote ? t`It was: ${{ formerNote: change.formerNote }}` : undefined;
