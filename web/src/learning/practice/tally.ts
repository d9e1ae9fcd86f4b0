/** How far a run has come, in the same words online and offline. */

import { plural, t } from "@lingui/core/macro";
import { number } from "../../platform/language/format.ts";
import { locale } from "../../platform/language/locale.ts";

const figures = new Intl.ListFormat(locale, { type: "unit", style: "short" });

/** As "3 of 5 answered, 2 right". */
export const inOneLine = (...parts: (string | false)[]) => figures.format(parts.filter((part) => part !== false));

export const questionOf = (position: number, total: number) =>
  t`Question ${{ number: number(position) }} of ${{ total: number(total) }}`;

export const answeredOf = (answered: number, total: number) =>
  t`${{ answered: number(answered) }} of ${{ total: number(total) }} answered`;

export const rightOf = (count: number, total: number) =>
  plural(count, { one: `# of ${{ total: number(total) }} right`, other: `# of ${{ total: number(total) }} right` });

export const rightCount = (count: number) => plural(count, { one: "# right", other: "# right" });

export const ungradedCount = (count: number) =>
  plural(count, { one: "# still to be graded", other: "# still to be graded" });
