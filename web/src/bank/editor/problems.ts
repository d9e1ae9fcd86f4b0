import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";

export type Problem = Schemas["FieldError"];

/** The server speaks of JSON, where a share runs to 1. The editor has fields, and shows shares in percent. */
export function inEditorsWords({ field, message }: Problem): Problem {
  const number = /expected (a (whole )?number( up to a million, with two decimals at most)?)/.exec(message)?.[1];
  if (number) return { field, message: t`This field needs ${number}.` };
  const reworded = message
    .replace(/from (0|-1) to 1\.$/, (_, least) => `from ${least * 100} to 100%.`)
    .replace(/^Dataset 1: '(\S+) \(\d+\)' cannot be a name.*/, t`Two columns are called $1. Rename one of them.`)
    .replace(/^Dataset 1: '(\(\d+\))?' cannot be a name.*/, t`Each column needs a name.`)
    .replace(/'' cannot be a name.*/, t`It needs a name.`)
    .replace(/^Dataset (\d+):/, t`Row $1:`);
  return { field, message: reworded };
}

/** The control that has this path as its name, or the first one of the list that has. */
export function findField(path: string): HTMLElement | null {
  const name = CSS.escape(path);
  const field = document.querySelector<HTMLElement>(
    `.editor-fields :is([name="${name}"], [data-field="${name}"] :is(input, textarea, button))`,
  );
  // The table shows any problem of its rows, also of one that is not in view.
  return field ?? (path.startsWith("datasets.") ? findField("datasets") : null);
}

export function focusField(path: string, caret?: number) {
  const field = findField(path);
  const disclosure = field?.closest("details");
  if (disclosure) disclosure.open = true;
  field?.focus();
  if (caret === undefined) field?.scrollIntoView({ block: "center" });
  else if (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) {
    field.setSelectionRange(caret, caret);
  }
}
