import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { movedTo } from "./bulk.ts";

type Change = Schemas["BulkChange"];

const list = new Intl.ListFormat("en-GB");
const quoted = (tags: string[]) => list.format(tags.map((tag) => `“${tag}”`));

function tagged(added: string[], removed: string[], questions: string): string {
  if (removed.length === 0) return t`Added ${{ added: quoted(added) }} to ${questions}.`;
  if (added.length === 0) return t`Removed ${{ removed: quoted(removed) }} from ${questions}.`;
  return t`Added ${{ added: quoted(added) }} and removed ${{ removed: quoted(removed) }} on ${questions}.`;
}

/** A sentence for each thing that it did. */
export function titleOfChange(change: Change): string {
  const questions = plural({ count: change.count }, { one: "# question", other: "# questions" });
  if (change.action === "move") return movedTo(change.count, change.category);
  if (change.action === "tag") return tagged(change.added, change.removed, questions);
  const { moved, category, sortedInto, added, removed, important, disabled, formerName, formerNote } = change;
  const sentences = [
    moved && movedTo(change.count, category),
    sortedInto.length > 0 && t`Sorted ${questions} into ${{ sortedInto: quoted(sortedInto) }}.`,
    added.length + removed.length > 0 && tagged(added, removed, questions),
    important === true && t`Starred ${questions}.`,
    important === false && t`Unstarred ${questions}.`,
    disabled === true && t`Left ${questions} out of your practice.`,
    disabled === false && t`Brought ${questions} back into your practice.`,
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
