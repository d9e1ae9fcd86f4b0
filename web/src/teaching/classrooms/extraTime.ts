import { number } from "../../platform/language/format.ts";

const THIRDS = ["", "⅓", "⅔"];

/** A student's extra time, from the API's percentage: "25%", "33.3%", or "33⅓%" for a third. The server reads each back. */
export function extraTimeText(percent: number): string {
  const thirds = Math.round(percent * 3);
  return Math.abs(percent * 3 - thirds) < 1e-4
    ? `${Math.floor(thirds / 3)}${THIRDS[thirds % 3]}%`
    : `${number(percent, { maximumFractionDigits: 3 })}%`;
}
