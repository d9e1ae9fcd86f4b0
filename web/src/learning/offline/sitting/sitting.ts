import type { BodyOf, Schemas } from "../../../platform/api/client.ts";

/** What the page can tell by itself. `answered` waits for the server's grade. */
export type Outcome = Extract<Schemas["Outcome"], "right" | "wrong" | "answered">;

export interface Turn {
  given: BodyOf<"/app/api/pools/{id}/offline/sittings", "post">["answers"][number];
  outcome: Outcome;
}

/** One practice of a quiz on this device. The server makes a run of it. */
export interface Sitting {
  key: string;
  userId: number;
  poolId: number;
  name: string;
  mode: Schemas["RunMode"];
  /** As the shelf had them when it began. */
  keptAt: string;
  clockOffsetMs: number;
  /** By the device's clock. */
  startedAt: number;
  questionIds: number[];
  turns: Turn[];
  /** How many were taken, by the question and the times that it was asked before. An undo does not unsee them. */
  hints?: Record<string, number>;
  /** Its turns change no more, since the server may have them. */
  isEnded: boolean;
  /** Why the server did not take it. An earlier release left a sentence here, which counts as `other`. */
  refusal?: "gone" | "other";
}

export const OFFLINE_ADDRESS = "/offline";
export const sittingAddress = (key: string) => `${OFFLINE_ADDRESS}/${key}`;

/** The server takes 1,000 answers and 4 MiB at once. These leave room for repeats, and for one more long answer. */
export const MAX_QUESTIONS = 500;
const MAX_TURNS = 1000;
const MAX_BYTES = 3 << 20;
/** As in a run on the server: so many answers come between a miss and its return, if there are that many left. */
const ANSWERS_BETWEEN = 10;

/** The questions that are still to be asked, in order. A missed one is among them again. */
export function remaining({ questionIds, turns }: Pick<Sitting, "questionIds" | "turns">): number[] {
  if (turns.length >= MAX_TURNS || new Blob([JSON.stringify(turns)]).size > MAX_BYTES) return [];
  let queue = questionIds;
  for (const { given, outcome } of turns) {
    queue = queue.filter((id) => id !== given.questionId);
    if (outcome === "wrong") queue.splice(ANSWERS_BETWEEN, 0, given.questionId);
  }
  return queue;
}

/** Only a question's first answer counts in the score. */
export function tally(turns: Turn[]) {
  const firsts = [...new Map(turns.toReversed().map(({ given, outcome }) => [given.questionId, outcome])).values()];
  const those = (wanted: Outcome) => firsts.filter((outcome) => outcome === wanted).length;
  return { answered: firsts.length, right: those("right"), ungraded: those("answered") };
}
