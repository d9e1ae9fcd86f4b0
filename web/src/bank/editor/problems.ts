import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { capitalised, rowName } from "./fieldNames.ts";

export type Problem = Schemas["FieldError"];

const NUMBER = /(^|\.)(number|tolerance|tolerancePercent|credit|weight|points|min|max|step)$/;
const WHOLE_NUMBER = /\.(significantDigits|digits|decimals|wordLimit|(parts|blanks)\.\d+\.weight)$/;
const MOST_POINTS = 1_000_000;

const valueAt = (sent: unknown, field: string) =>
  field.split(".").reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], sent);

/** As "Part a: Choice 2: …". */
const withRows = (field: string, problem: string) =>
  [...field.matchAll(/(\w+)\.(\d+)(?=\.|$)/g)].reduceRight(
    (problem, [, list = "", position]) => t`${{ place: capitalised(rowName(list, Number(position))) }}: ${problem}`,
    problem,
  );

function ofNumber(field: string, value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (WHOLE_NUMBER.test(field) && !(Number.isInteger(value) && Number(value) >= 0))
    return t`This field needs a whole number.`;
  if (typeof value !== "number") return NUMBER.test(field) ? t`This field needs a number.` : undefined;
  if (/(^|\.)points$/.test(field) && (Math.abs(value) > MOST_POINTS || Number(value.toFixed(2)) !== value)) {
    return t`This field needs a number up to a million, with two decimals at most.`;
  }
  if (field.endsWith(".credit") && (value < 0 || value > 1))
    return withRows(field, t`Its credit must be from 0 to 100%.`);
  if (/choices\.\d+\.weight$/.test(field) && Math.abs(value) > 1)
    return withRows(field, t`Its weight must be from -100 to 100%.`);
  return undefined;
}

function ofTable({ field, message }: Problem, sent: unknown): string | undefined {
  const [, row, column = ""] = /^datasets\.(\d+)(?:\.(.*))?$/s.exec(field) ?? [];
  if (!row) return undefined;
  if (row === "0" && valueAt(sent, `datasets.0.${column}`) !== undefined) {
    const name = /^(\S+) \(\d+\)$/.exec(column)?.[1];
    if (name) return t`Two columns are called ${name}. Rename one of them.`;
    if (/^ ?(\(\d+\))?$/.test(column)) return t`Each column needs a name.`;
  }
  // In any language, the server's name for the row ends in its number and a colon.
  const [, problem] = /^[^:]*\d\s?:\s(.*)$/s.exec(message) ?? [];
  return problem && withRows(`datasets.${row}`, problem);
}

/**
 * The server speaks of JSON, where a share runs to 1. The editor has fields, and shows shares in percent. The server's
 * message may be in any language, so this goes by what was `sent`.
 */
export function inEditorsWords({ field, message }: Problem, sent: object | undefined): Problem {
  const value = valueAt(sent, field);
  if (field.startsWith("datasets.")) return { field, message: ofTable({ field, message }, sent) ?? message };
  if (/^variables\.\d+\.name$/.test(field) && value === "")
    return { field, message: withRows(field, t`It needs a name.`) };
  return { field, message: ofNumber(field, value) ?? message };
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
