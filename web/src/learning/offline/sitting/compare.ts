/** The page only compares choices with the key. What was typed, and any partial credit, is the server's to judge. */

import type { Answer, Part } from "../../../bank/questions/kind.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import type { Outcome } from "./sitting.ts";

export interface Compared {
  outcome: Outcome;
  /** It has a gap for each part that waits for the server. */
  parts: Part[];
}

const told = (right: boolean): Part => ({ right, feedback: null, readAs: null });
const byParts = (parts: Part[]): Compared => ({
  outcome: parts.every(({ right }) => right) ? "right" : "wrong",
  parts,
});

function fillings({ dropdowns, parts: ofBlank }: Schemas["KeptDeal"], values: unknown[]): Compared {
  const parts: Part[] = [];
  let waits = false;
  for (const position of ofBlank.keys()) {
    const value = values[position];
    if (typeof value === "string" && value.trim() !== "") waits = true;
    else parts[position] = (typeof value === "number" && dropdowns[position]?.[value]) || told(false);
  }
  const { outcome } = byParts(parts);
  return { outcome: waits && outcome === "right" ? "answered" : outcome, parts };
}

export function compare(deal: Schemas["KeptDeal"], answer: Answer | null, rating?: Schemas["Rating"] | null): Compared {
  const { shown, key, parts } = deal;
  const given = { selected: [], targets: [], order: [], values: [], text: "", ...answer };
  switch (shown.type) {
    case "mcq": {
      const selected: number[] = given.selected;
      const isRight = shown.view.multiple
        ? parts.every(({ right }, position) => right === selected.includes(position))
        : selected.some((position) => parts[position]?.right);
      return { outcome: isRight ? "right" : "wrong", parts };
    }
    case "match":
      return byParts(
        shown.view.prompts.map(({ text }, position) => {
          const picked = shown.view.targets[given.targets[position] ?? -1];
          // The key words a pair as "prompt → target".
          return told(picked !== undefined && picked.text === key[position]?.slice(`${text} → `.length).trim());
        }),
      );
    case "order": {
      const order: number[] = given.order;
      return byParts(shown.view.items.map(({ text }, item) => told(text === key[order.indexOf(item)]?.trim())));
    }
    case "cloze":
      return fillings(deal, given.values);
    case "short":
      return given.text.trim() === "" ? { outcome: "wrong", parts } : { outcome: "answered", parts: [] };
    case "open":
      return { outcome: !rating ? "answered" : rating === "again" ? "wrong" : "right", parts: [] };
  }
}
