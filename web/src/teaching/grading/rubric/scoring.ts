import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";

export type Criterion = Schemas["RubricCriterion"];

/** What can be ticked: a criterion with points, or a level. */
export interface Option {
  id: number;
  text: string;
  points: number;
}

export const optionsOf = ({ id, text, points, levels }: Criterion): Option[] =>
  points === null ? levels : [{ id, text, points }];

const sum = (all: number[]) => all.reduce((sum, points) => sum + Math.round(points * 100), 0) / 100;

export const signed = (points: number) => `${points > 0 ? "+" : points < 0 ? "−" : ""}${number(Math.abs(points))}`;

export const withLevel = (criterion: string, level: string) => t`${criterion}: ${level}`;

export const onlyTakeOff = (criteria: Criterion[]) => criteria.flatMap(optionsOf).every(({ points }) => points <= 0);

/** As the server will work it out, for a grader to see before it has. `sum` is not yet kept within 0 and the worth. */
export function score(criteria: Criterion[], worth: number, ticks: number[], adjustment: number) {
  const ticked = criteria.flatMap(optionsOf).filter(({ id }) => ticks.includes(id));
  const all = sum([onlyTakeOff(criteria) ? worth : 0, adjustment, ...ticked.map(({ points }) => points)]);
  return { sum: all, points: Math.max(0, Math.min(worth, all)) };
}

/** A second press takes a tick back. A level takes the place of the others of its criterion. */
export function withTick(criteria: Criterion[], ticks: number[], id: number): number[] {
  const levels = criteria.find(({ levels }) => levels.some((level) => level.id === id))?.levels;
  if (ticks.includes(id)) return ticks.filter((other) => other !== id);
  const others = ticks.filter((other) => !levels?.some((level) => level.id === other));
  return [...others, id].toSorted((one, other) => one - other);
}

/** Says how the criteria stand to the points, unless they simply add up to them. */
export function balanceOf(criteria: Criterion[], worth: number): string | undefined {
  const most = ({ points, levels }: Criterion) =>
    points === null ? Math.max(...levels.map((level) => level.points)) : Math.max(0, points);
  const best = sum([onlyTakeOff(criteria) ? worth : 0, ...criteria.map(most)]);

  if (criteria.length === 0) return undefined;
  if (best < worth)
    return t`The criteria give at most ${{ points: number(best) }} of the ${plural(worth, { one: "# point", other: "# points" })}. Only an adjustment gives more.`;
  if (best > worth)
    return t`The criteria add up to ${{ points: number(best) }}, but no answer gets more than ${plural({ count: worth }, { one: "# point", other: "# points" })}.`;
  if (onlyTakeOff(criteria))
    return t`No criterion adds points, so each answer starts with the full ${plural({ count: worth }, { one: "# point", other: "# points" })}.`;
}
