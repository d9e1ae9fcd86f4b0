export const QUESTION_TYPES = {
  mcq: { name: "Multiple choice" },
  short: { name: "Short answer" },
  cloze: { name: "Fill in the blanks" },
  match: { name: "Matching" },
  order: { name: "Ordering" },
  open: { name: "Open answer" },
};

export type QuestionType = keyof typeof QUESTION_TYPES;
