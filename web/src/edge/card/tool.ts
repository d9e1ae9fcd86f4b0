import { request, type ToolResult } from "./host.ts";

export interface Question {
  type: "mcq" | "short" | "cloze" | "match" | "order" | "open" | "parts";
  text: string;
  format: "plain" | "markdown";
  choices: string[];
  answer_with: string;
  multiple?: boolean;
  prompts?: string[];
  /** The choices of each blank: none where it is typed. */
  blanks?: string[][];
  /** For each word of the answer, whether it is read as a number. */
  numeric?: boolean[];
  /** For each blank, whether several of its choices are ticked. */
  ticks?: boolean[];
  /** For each word of the answer, the letters that it may use, if it is algebra. */
  symbols?: (string[] | null)[];
  parts?: Question[];
}

export interface Asked {
  run_id: number;
  position: number;
  total: number;
  /** For a missed question that has come back, where it was first asked. */
  repeats?: number;
  question: Question;
  /** Those that have been given. */
  hints?: string[];
  hints_left?: number;
}

export interface Summary {
  score: number;
  total: number;
  pct: number;
}

export interface Graded {
  /** Null while an open question awaits its rating. It is then `next`. */
  correct: boolean | null;
  skipped?: boolean;
  key: string | null;
  explanation: string | null;
  partial_credit_pct?: number;
  feedback?: Record<string, string>;
  parts?: {
    part: string;
    correct: boolean | null;
    partial_credit_pct?: number;
    key: string;
    feedback?: Record<string, string>;
    note?: string;
  }[];
  format?: Question["format"];
  next: Asked | null;
  summary?: Summary;
  mistakes_left?: number | null;
  learner_note?: string;
}

interface Mastery {
  questions: number;
  seen: number;
  mistakes: number;
  known_pct: number;
}

export interface Progress extends Mastery {
  due: { reviews: number; new: number };
  weak_topics: (Mastery & { category: string })[];
  exam: { days_left: number; predicted_pct: number; target_pct: number; on_track: boolean } | null;
}

interface Listed {
  text: string;
  /** The names of the fields that are Markdown. */
  markdown?: string[];
}

export interface OftenMissed {
  total: number;
  often_missed: (Listed & { missed: number; of: number; usual_answer: string | null; key: string })[];
}

export interface Regraded {
  regraded: number;
  next?: Asked | null;
}

export interface PastMistakes {
  total: number;
  past_mistakes: (Listed & { answered?: string; skipped?: boolean; key?: string; right_since?: boolean })[];
}

/** An answer in a mock exam, of which nothing is told yet. */
export interface Saved {
  saved: true;
  run_id: number;
  next: Asked | null;
}

/** A run with no question left. A mock exam has no summary until it is finished. */
export interface Ended {
  finished: boolean;
  run_id: number;
  summary?: Omit<Summary, "pct"> & { pct: number | null };
  mistakes_left?: number | null;
}

export type Reply =
  Asked | Graded | Saved | Ended | Progress | PastMistakes | OftenMissed | Regraded | { learner_note: string };

/** The reply in a result of the `practice` tool. A failure throws its sentence for the user. */
export function replyOf({ content, isError }: ToolResult): Reply {
  const text = content?.[0]?.text ?? "";
  let parsed: Reply & { customerMessage?: string };
  try {
    parsed = JSON.parse(text);
  } catch {
    // A host words its own refusals.
    throw new Error(text || "The reply was empty.");
  }
  if (isError) throw new Error(parsed.customerMessage ?? text);
  return parsed;
}

export async function practice(args: object): Promise<Reply> {
  return replyOf(await request("tools/call", { name: "practice", arguments: args }));
}

/** The tool takes one text for each part, which may be a JSON list. It would take a lone one for the list of parts. */
export function inWords({ parts }: Question, answer: string[][]): string[] {
  if (!parts) return answer.flat();
  const isListed = (position: number) => ["cloze", "match", "order"].includes(parts[position]?.type ?? "");
  const each = answer.map((words, position) =>
    isListed(position) && words.join("").trim() ? JSON.stringify(words) : words.join(""),
  );
  return each.length === 1 ? [JSON.stringify(each)] : each;
}
