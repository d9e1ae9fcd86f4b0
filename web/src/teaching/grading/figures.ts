import { plural, t } from "@lingui/core/macro";
import { number, percent } from "../../platform/language/format.ts";
/** Points and grades, as the page's language writes them. */

import type { Schemas } from "../../platform/api/client.ts";

const A_NUMBER = /^-?(?:0|[1-9]\d{0,8})(?:\.(\d{1,2}))?$/;

/** With the digits that the server gave: rounding it again could make a fail look like a pass. */
export function gradeText(text: string, isPercent: boolean): string {
  const figure = A_NUMBER.exec(text);
  if (!figure) return text;
  const options = { minimumFractionDigits: figure[1]?.length ?? 0, useGrouping: false };
  return isPercent ? percent(Number(text), options) : number(Number(text), options);
}

export const outOf = (points: number, maximum: number) =>
  t`${{ points: number(points) }} of ${plural(maximum, { one: "# point", other: "# points" })}`;

/** Under or after a figure. */
export const ofMaximum = (maximum: number) => t`of ${{ maximum: number(maximum) }}`;

/** What a grade's number is out of. A percentage and a band speak for themselves. */
export const rangeOf = (scale: Schemas["Scale"]) =>
  scale.kind === "linear" && t`${{ worst: number(scale.min) }} to ${{ best: number(scale.max) }}`;
