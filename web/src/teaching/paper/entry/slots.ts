/** The boxes in which an answer is typed from paper, and what their texts mean. */

import { t } from "@lingui/core/macro";
import type { Answer } from "../../../bank/questions/kind.ts";
import { letter } from "../../../bank/questions/shared/letter.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import type { Shown } from "../sheets.ts";

/** `each` takes one letter for each of `places` prompts, and `all` takes every letter once. */
type Picking = "one" | "any" | "each" | "all";

export type Slot = { blank?: number } & (
  | { kind: "text" | "essay" }
  | { kind: "number"; needsUnit?: boolean }
  | { kind: "expression"; symbols: string[] }
  | { kind: "letters"; picking: Picking; choices: number; places?: number }
);
type Letters = Extract<Slot, { kind: "letters" }>;

/** What was typed in a box cannot be an answer. */
export class Mistyped extends Error {
  readonly slot: number;

  constructor(slot: number, message: string) {
    super(message);
    this.slot = slot;
  }
}

const letters = (picking: Picking, choices: unknown[], places?: number): Slot => ({
  kind: "letters",
  picking,
  choices: choices.length,
  places,
});

/** Of a question without parts, or of one part. */
export function slotsOf({ type, view }: Shown): Slot[] {
  switch (type) {
    case "mcq":
      return [letters(view.multiple ? "any" : "one", view.choices)];
    case "match":
      return [letters("each", view.targets, view.prompts.length)];
    case "order":
      return [letters("all", view.items)];
    case "short":
      if (view.symbols) return [{ kind: "expression", symbols: view.symbols }];
      return [view.numeric ? { kind: "number", needsUnit: view.needsUnit } : { kind: "text" }];
    case "cloze":
      return view.blanks.map((blank, position) => ({
        ...("choices" in blank ? letters(blank.kind === "ticks" ? "any" : "one", blank.choices) : blank),
        blank: position + 1,
      }));
    case "open":
      return [{ kind: "essay" }];
    case "parts":
      return [];
  }
}

const SKIPPED = "-";
const ALPHABET = 26;

function positionsIn(text: string, { picking, choices, places }: Letters, slot: number): (number | null)[] {
  // Past Z a choice has two letters, so only a space tells one from the next.
  const words = text.toUpperCase().match(choices > ALPHABET ? /[^\s,;]+/g : /[^\s,;]/gu) ?? [];
  const known = Array.from({ length: choices }, (_, position) => letter(position));
  const positions = words.map((word) => {
    if (word === SKIPPED && picking === "each") return null;
    if (known.includes(word)) return known.indexOf(word);
    throw new Mistyped(slot, t`“${word}” is none of the letters from A to ${{ last: letter(choices - 1) }}.`);
  });
  const distinct = [...new Set(positions)];
  if (positions.length === 0) return [];
  if (picking === "one" && distinct.length > 1) {
    throw new Mistyped(slot, t`This takes one letter. If several are ticked, leave it blank or give points.`);
  }
  if (picking === "each" && positions.length !== places) {
    throw new Mistyped(
      slot,
      t`Give a letter for each box, ${{ count: places ?? 0 }} in all. Type ${{ dash: SKIPPED }} for an empty box.`,
    );
  }
  if (picking === "all" && (positions.length !== choices || distinct.length !== choices)) {
    throw new Mistyped(
      slot,
      t`Give each letter from A to ${{ last: letter(choices - 1) }} once. If the paper does not, give points.`,
    );
  }
  return picking === "each" ? positions : distinct;
}

/** Null if every box is empty. It throws `Mistyped`. */
export function answerIn(shown: Shown, texts: string[], locale: string): Schemas["SheetEntry"]["answer"] {
  const values = slotsOf(shown).map((slot, position) => {
    const text = texts[position] ?? "";
    if (!text.trim()) return null;
    if (slot.kind !== "letters") return text;
    const positions = positionsIn(text, slot, position);
    if (slot.picking === "each") return positions;
    const picked = positions.filter((position) => position !== null);
    return slot.picking === "all" ? picked : picked.sort((one, other) => one - other);
  });
  const [first] = values;
  if (values.every((value) => !value?.length)) return null;
  const picked = (value: (typeof values)[number] | undefined) => [value].flat().filter((at) => typeof at === "number");
  switch (shown.type) {
    case "mcq":
      return { selected: picked(first) };
    case "order":
      return { order: picked(first) };
    case "match":
      return { targets: Array.isArray(first) ? first : [] };
    case "cloze": {
      const filling = (value: (typeof values)[number], position: number) => {
        if (!Array.isArray(value)) return value;
        return shown.view.blanks[position]?.kind === "ticks" ? picked(value) : (value[0] ?? null);
      };
      return { values: values.map(filling), locale };
    }
    case "short":
      return { text: String(first), locale };
    default:
      return { text: String(first) };
  }
}

/** The reverse of `answerIn`. */
export function textsOf(shown: Shown, answer: Answer | null | undefined): string[] {
  const values = valuesOf(answer);
  return slotsOf(shown).map((slot, position) => {
    const value = values[position] ?? "";
    if (slot.kind !== "letters" || typeof value === "string") return String(value);
    const spelt = [value].flat().map((at) => (at === null ? SKIPPED : letter(at)));
    return spelt.join(slot.choices > ALPHABET ? " " : "");
  });
}

function valuesOf(answer: Answer | null | undefined): (string | number | (number | null)[] | null)[] {
  if (!answer || "parts" in answer) return [];
  if ("values" in answer) return answer.values;
  if ("selected" in answer) return [answer.selected];
  if ("targets" in answer) return [answer.targets];
  return "order" in answer ? [answer.order] : [answer.text ?? null];
}

/** What a box takes, in the few words that fit inside it. */
export function hintOf(slot: Slot): string {
  if (slot.kind === "number")
    return slot.needsUnit ? t`number and unit` : t({ message: "number", context: "what to type" });
  if (slot.kind !== "letters")
    return slot.kind === "expression" ? t({ message: "expression", context: "what to type" }) : "";
  const range = `A–${letter(slot.choices - 1)}`;
  return {
    one: t`one of ${range}`,
    any: t`any of ${range}`,
    each: t`${{ letterCount: slot.places ?? 0 }} of ${range}`,
    all: t`${range} in order`,
  }[slot.picking];
}
