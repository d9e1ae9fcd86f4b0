/** All that is typed for one question, and the entry that it stands for. */

import { plural, t } from "@lingui/core/macro";
import { authorsNumber } from "../../../bank/questions/shared/numbers.ts";
import type { BodyOf } from "../../../platform/api/client.ts";
import { numberLocale } from "../../../platform/language/locale.ts";
import { leavesOf, type Printed } from "../sheets.ts";
import { answerIn, Mistyped, textsOf } from "./slots.ts";

export type Sent = BodyOf<"/app/api/evaluations/{id}/sheets/{code}/entries/{itemId}", "put">;
export type Entry = Omit<Sent, "revision">;

export interface Typed {
  /** For each part, or for the question, the text of each box. */
  answers: string[][];
  points: string;
  partPoints: string[];
  restIsBlank: boolean;
}

export interface Problem {
  /** The name of the box that it is about. */
  box: string;
  message: string;
}

export const answerBox = (leaf: number, slot: number) => `answer.${leaf}.${slot}`;
export const pointsBox = (part?: number) => (part === undefined ? "points" : `partPoints.${part}`);

export function typedOf({ shown, partWorths }: Printed, entry: Entry): Typed {
  const { answer, points, partPoints = [], restIsBlank = false } = entry;
  const given = answer && "parts" in answer ? answer.parts : [answer];
  return {
    answers: leavesOf(shown).map((leaf, position) => textsOf(leaf, given[position])),
    points: String(points ?? ""),
    partPoints: partWorths.map((_, position) => String(partPoints[position] ?? "")),
    restIsBlank,
  };
}

/** The entry, which holds only if there are no problems. */
export function entryOf({ shown, worth, partWorths }: Printed, typed: Typed): { entry: Entry; problems: Problem[] } {
  const problems: Problem[] = [];

  function pointsIn(text: string, worth: number, box: string): number | null {
    if (!text.trim()) return null;
    const points = authorsNumber(text);
    if (points === undefined || points !== Number(points.toFixed(2))) {
      problems.push({ box, message: t`Give a number, such as 1 or 1.75.` });
    } else if (points < 0 || points > worth) {
      problems.push({
        box,
        message: plural({ count: worth }, { one: "Give from 0 to # point.", other: "Give from 0 to # points." }),
      });
    }
    return points ?? null;
  }

  const answers = leavesOf(shown).map((leaf, position) => {
    try {
      return answerIn(leaf, typed.answers[position] ?? [], numberLocale);
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      problems.push({ box: answerBox(position, error.slot), message: error.message });
      return null;
    }
  });
  const entry = {
    answer: shown.type === "parts" ? { parts: answers } : (answers[0] ?? null),
    points: pointsIn(typed.points, worth, pointsBox()),
    partPoints: partWorths.map((worth, part) => pointsIn(typed.partPoints[part] ?? "", worth, pointsBox(part))),
    restIsBlank: typed.restIsBlank,
  };
  return { entry, problems };
}
