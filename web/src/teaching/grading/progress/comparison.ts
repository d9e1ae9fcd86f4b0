import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";

export type Question = Schemas["QuestionProgress"];
export type Gap = Schemas["Gap"];

export const rounded = (points: number) => number(points, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export function signed({ points, margin }: Gap): string {
  const size = rounded(Math.abs(points));
  const sign = size === rounded(0) ? "" : points < 0 ? "−" : "+";
  return `${sign}${size} ± ${rounded(margin)}`;
}

/** What the means say about one question's graders. With one grader there is nothing to say. */
export function comparison({ graders, standsOut }: Pick<Question, "graders" | "standsOut">): string | undefined {
  if (graders.length < 2) return undefined;
  const gaps = graders.flatMap(({ gap }) => gap ?? []);
  if (gaps.length === 0) return t`It is too early to compare the graders. That takes 10 answers from each.`;
  const { name = "", gap } = graders.find(({ id }) => id === standsOut) ?? {};
  if (!gap) {
    const widest = rounded(Math.max(...gaps.map(({ points, margin }) => Math.abs(points) + margin)));
    return t`Chance could explain the differences so far. A real one could still be as large as ${widest} points.`;
  }
  const size = Math.abs(gap.points);
  const [difference, least, most] = [rounded(size), rounded(size - gap.margin), rounded(size + gap.margin)];
  return gap.points < 0
    ? t`${name} gives ${difference} points less than the others on average. The real difference is probably between ${least} and ${most}.`
    : t`${name} gives ${difference} points more than the others on average. The real difference is probably between ${least} and ${most}.`;
}
