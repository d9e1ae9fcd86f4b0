import { t } from "@lingui/core/macro";
import { keyOf } from "../../platform/text/keyOf.ts";
import { kindOf, QUESTION_TYPES } from "../questions/registry.ts";
import { partLabel } from "../questions/shared/letter.ts";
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

const NAMES: Record<string, string> = {
  convertUnits: "other units are converted",
  correct: "is right",
  expression: "algebra",
  gives: "carries forward",
  max: "to",
  min: "from",
  tolerancePercent: "tolerance in %",
  unitRequired: "unit must be given",
  multiple: "several may be picked",
  policy: "scoring",
  reference: "model answer",
  regex: "pattern",
};

const inWords = (key: string) => NAMES[key] ?? key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** Each value of a config under its name, as "choice 2, feedback". What is unset or off is left out. */
function valuesIn(value: unknown, path: string[]): [string, string][] {
  const last = path.at(-1);
  const type = last === "type" && keyOf(QUESTION_TYPES, String(value));
  if (type) return [[path.join(", "), kindOf(type).name]];
  if (Array.isArray(value)) {
    if (last === "symbols") return [[path.join(", "), value.join(", ")]];
    const one = (index: number) => `${last?.replace(/s$/, "")} ${last === "parts" ? partLabel(index) : index + 1}`;
    return value.flatMap((item, index) => valuesIn(item, [...path.slice(0, -1), one(index)]));
  }
  if (value && typeof value === "object") {
    return Object.entries(value).flatMap(([key, field]) =>
      valuesIn(field, key === "text" || key === "config" ? path : [...path, inWords(key)]),
    );
  }
  return value === null || value === undefined || value === false
    ? []
    : [[path.join(", "), value === true ? t`Yes` : String(value)]];
}

/** A variable and a column go by their names, so that a new one does not show as a change to all that follow it. */
function variationIn({ variables = [], table, condition }: Writing): [string, string][] {
  return [
    ["variables", variables.map(({ name }) => name).join(", ")],
    ...variables.flatMap(({ name, choose, ...rest }) =>
      valuesIn({ ...rest, values: choose && listAsText(choose) }, [`variable ${name}`]),
    ),
    ...(table?.names ?? []).map((name, column): [string, string] => [
      `column ${name}`,
      table?.rows.map((row) => row[column]).join("; ") ?? "",
    ]),
    ["condition", condition ?? ""],
  ];
}

function fieldsOf(writing: Writing) {
  const { type, format, config, explanation, hints, points } = writing;
  const { prompt, ...rest } = config;
  return new Map([
    ["type", kindOf(type).name],
    ["format", format === "markdown" ? "Markdown" : t`Plain text`],
    ["question", prompt],
    ...valuesIn(rest, []),
    ...variationIn(writing),
    ...valuesIn({ hints, defaultPoints: points }, []),
    ["explanation", explanation],
  ]);
}

/** The fields in which two writings of a question differ. */
export function differences(before: Writing, after: Writing): { name: string; pieces: Piece[] }[] {
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...next.keys(), ...old.keys()])].flatMap((name) => {
    const unset = name.endsWith("is right") ? t`No` : "";
    const [one, other] = [old.get(name) ?? unset, next.get(name) ?? unset];
    return one === other ? [] : [{ name: name.charAt(0).toUpperCase() + name.slice(1), pieces: piecesOf(one, other) }];
  });
}
