import type { Item } from "../exam.ts";
import type { Payload } from "./slot.ts";

export type Progress = "answered" | "partly answered" | "not answered";

const isGiven = (part: unknown) => (typeof part === "string" ? part.trim() !== "" : part !== null);

/** How much of a question has an answer, right or wrong. */
export function progressOf(item: Item, payload: Payload): Progress {
  const { locale: _, ...fields } = { locale: null, ...payload };
  const given = Object.values(fields).flat().filter(isGiven).length;
  const parts = item.type === "cloze" ? item.view.blanks.length : item.type === "match" ? item.view.prompts.length : 1;
  return given === 0 ? "not answered" : given < parts ? "partly answered" : "answered";
}
