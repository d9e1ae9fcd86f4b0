import { cloze } from "./cloze/index.ts";
import type { Answer, Kind, QuestionType } from "./kind.ts";
import { match } from "./match/index.ts";
import { mcq } from "./mcq/index.ts";
import { open } from "./open/index.ts";
import { order } from "./order/index.ts";
import { short } from "./short/index.ts";

export type { QuestionType };

export const QUESTION_TYPES = { mcq, short, cloze, match, order, open } satisfies Record<QuestionType, unknown>;

/** What the configs and views of all types have alike. */
export interface Prompted {
  prompt: string;
}

/** For code that hands a type its own config, view and answer without looking inside them. */
export const kindOf = (type: QuestionType) => QUESTION_TYPES[type] as unknown as Kind<Prompted, Prompted, Answer>;
