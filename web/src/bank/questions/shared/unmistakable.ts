import { t } from "@lingui/core/macro";
import { number } from "../../../platform/language/format.ts";
import { boundsOf, inDigits } from "./numbers.ts";

const DECIMAL_SIGN = number(0.5, { numberingSystem: "latn" }).charAt(1);

/** A number in a form that has one reading wherever the reader is from. */
export function unmistakable(value: number): string {
  const digits = inDigits(value).replace(".", DECIMAL_SIGN);
  const bounds = boundsOf(value);
  return bounds ? t`${{ number: digits }} (between ${{ below: bounds.below }} and ${{ above: bounds.above }})` : digits;
}
