import type { Schemas } from "../../platform/api/client.ts";

export type Problem = Schemas["FieldError"];

/** The server speaks of JSON, where a share runs to 1. The editor has fields, and shows shares in percent. */
export function inEditorsWords({ field, message }: Problem): Problem {
  const number = /expected (a (whole )?number)/.exec(message)?.[1];
  if (number) return { field, message: `This field needs ${number}.` };
  return { field, message: message.replace(/from (0|-1) to 1\.$/, (_, least) => `from ${least * 100} to 100%.`) };
}

/** The control that has this path as its name, or the first one of the list that has. */
export function findField(path: string): HTMLElement | null {
  const name = CSS.escape(path);
  return document.querySelector(
    `.editor-fields :is([name="${name}"], [data-field="${name}"] :is(input, textarea, button))`,
  );
}

export function focusField(path: string, caret?: number) {
  const field = findField(path);
  field?.focus();
  if (caret === undefined) field?.scrollIntoView({ block: "center" });
  else if (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) {
    field.setSelectionRange(caret, caret);
  }
}
