import { t } from "@lingui/core/macro";
import { keyOf } from "../../platform/text/keyOf.ts";
import { kindOf, QUESTION_TYPES } from "../questions/registry.ts";
import { capitalised, FIELD_NAMES, rowName } from "./fieldNames.ts";
import { listAsText } from "./variables/values.ts";
import type { Writing } from "./work.ts";

export interface Piece {
  text: string;
  /** Absent for what both have. */
  change?: "removed" | "added";
}

/** Above this many pairs of words, a text shows as replaced whole. */
const MOST_PAIRS = 1_000_000;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

const wordsIn = (text: string) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** Follows a longest common subsequence. */
function compare(before: string[], after: string[]): Piece[] {
  const removed = (text: string): Piece => ({ text, change: "removed" });
  const added = (text: string): Piece => ({ text, change: "added" });
  if (before.length * after.length > MOST_PAIRS) return [removed(before.join("")), added(after.join(""))];
  const width = after.length + 1;
  const lengths = new Uint16Array((before.length + 1) * width);
  const common = (row: number, column: number) => lengths[row * width + column] ?? 0;
  for (let row = before.length - 1; row >= 0; row--) {
    for (let column = after.length - 1; column >= 0; column--) {
      lengths[row * width + column] =
        before[row] === after[column]
          ? common(row + 1, column + 1) + 1
          : Math.max(common(row + 1, column), common(row, column + 1));
    }
  }
  const pieces: Piece[] = [];
  for (let row = 0, column = 0; row < before.length || column < after.length; ) {
    const [old = "", next = ""] = [before[row], after[column]];
    const goes = old !== next && old !== "" && common(row + 1, column) >= common(row, column + 1);
    pieces.push(old === next ? { text: old } : goes ? removed(old) : added(next));
    if (old === next || goes) row++;
    if (!goes) column++;
  }
  return pieces;
}

/** Both texts in one, word by word. */
export function piecesOf(before: string, after: string): Piece[] {
  const [old, next] = [wordsIn(before), wordsIn(after)];
  const shorter = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === next[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) end++;
  const middle = compare(old.slice(start, old.length - end), next.slice(start, next.length - end));
  const joined: Piece[] = [];
  for (const piece of [
    { text: old.slice(0, start).join("") },
    ...middle,
    { text: old.slice(old.length - end).join("") },
  ]) {
    const last = joined.at(-1);
    if (last && last.change === piece.change) last.text += piece.text;
    else if (piece.text) joined.push({ ...piece });
  }
  return joined;
}

const SETTINGS = {
  all_or_nothing: t`All or nothing`,
  partial: t`Partial credit`,
  weighted: t`A weight for each choice`,
  pairs: t`Partial credit`,
  expanded: t`Expanded`,
  factored: t`Factored`,
};

interface Field {
  /** The names that lead to it, as "choice 2" and "feedback". */
  path: string[];
  text: string;
  /** What it shows as in a writing that lacks it. */
  unset?: string;
}

function textOf(value: unknown, key: string): string {
  const type = key === "type" && keyOf(QUESTION_TYPES, String(value));
  if (type) return kindOf(type).name;
  const setting = (key === "policy" || key === "form") && keyOf(SETTINGS, String(value));
  if (setting) return SETTINGS[setting];
  return value === true ? t`Yes` : [value].flat().join(", ");
}

/** Each value under the `key` of a config. What is unset or off is left out. */
function valuesIn(value: unknown, key: string, above: string[]): Field[] {
  if (Array.isArray(value) && key !== "symbols") {
    return value.flatMap((item, position) => valuesIn(item, "", [...above, rowName(key, position)]));
  }
  const known = keyOf(FIELD_NAMES, key);
  const path = ["", "text", "config"].includes(key) ? above : [...above, known ? FIELD_NAMES[known] : key];
  if (value && typeof value === "object" && key !== "symbols") {
    return Object.entries(value).flatMap(([key, field]) => valuesIn(field, key, path));
  }
  if (value === null || value === undefined || value === false) return [];
  return [{ path, text: textOf(value, key), unset: key === "correct" ? t`No` : undefined }];
}

const field = (name: string, text: string): Field => ({ path: [name], text });

/** A variable and a column go by their names, so that a new one does not show as a change to all that follow it. */
function variationIn({ variables = [], table, condition }: Writing): Field[] {
  return [
    field(FIELD_NAMES.variables, variables.map(({ name }) => name).join(", ")),
    ...variables.flatMap(({ name, choose, ...rest }) =>
      valuesIn({ ...rest, values: choose && listAsText(choose) }, "", [t`variable ${name}`]),
    ),
    ...(table?.names ?? []).map((name, column) =>
      field(t`column ${name}`, table?.rows.map((row) => row[column]).join("; ") ?? ""),
    ),
    field(FIELD_NAMES.condition, condition ?? ""),
  ];
}

function fieldsOf(writing: Writing) {
  const { type, format, config, explanation, hints, points } = writing;
  const { prompt, ...rest } = config;
  const fields = [
    field(FIELD_NAMES.type, kindOf(type).name),
    field(FIELD_NAMES.format, format === "markdown" ? "Markdown" : t`Plain text`),
    field(FIELD_NAMES.question, prompt),
    ...valuesIn(rest, "", []),
    ...variationIn(writing),
    ...valuesIn({ hints, defaultPoints: points }, "", []),
    field(FIELD_NAMES.explanation, explanation),
  ];
  return new Map(fields.map((field) => [capitalised(field.path.join(", ")), field]));
}

/** The fields in which two writings of a question differ. */
export function differences(before: Writing, after: Writing): { name: string; pieces: Piece[] }[] {
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  return [...new Map([...next, ...old])].flatMap(([name, { unset = "" }]) => {
    const [one, other] = [old.get(name)?.text ?? unset, next.get(name)?.text ?? unset];
    return one === other ? [] : [{ name, pieces: piecesOf(one, other) }];
  });
}
