import { percent } from "../../platform/language/format.ts";

const THIRDS = ["", "⅓", "⅔"];

/** A student's extra time, from the API's percentage: "25%", "33.3%", or "33⅓%" for a third. The server reads each back. */
export function extraTimeText(extra: number): string {
  const thirds = Math.round(extra * 3);
  if (Math.abs(extra * 3 - thirds) >= 1e-4) return percent(extra);
  return percent(Math.floor(thirds / 3)).replace(/\d+/, (whole) => `${whole}${THIRDS[thirds % 3]}`);
}
