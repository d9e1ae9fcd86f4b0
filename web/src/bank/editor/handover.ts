import { focusField } from "./problems.ts";
import type { Question } from "./work.ts";

/** A first save gives a question its address, and so a new page. This lets that page go on where the last one was. */
let handover: { question: Question; field?: string; caret?: number } | undefined;

export function handOver(question: Question) {
  const focused = document.activeElement;
  const isText = focused instanceof HTMLTextAreaElement || focused instanceof HTMLInputElement;
  handover = isText ? { question, field: focused.name, caret: focused.selectionEnd ?? undefined } : { question };
}

export const handedOver = (id: number) => (handover?.question.id === id ? handover.question : undefined);

export function takeOver() {
  const { field, caret } = handover ?? {};
  handover = undefined;
  if (field) focusField(field, caret);
}
