/** One of the two things that `4,905` may mean. */
export interface Meaning {
  value: number;
  /** The answer, respelt so that it means this in every locale. */
  text: string;
}

/** Each script's ten digits stand in a row from one of these. */
const ZEROS = [..."0０٠۰०০੦૦୦௦౦೦൦๐၀"].map((zero) => zero.charCodeAt(0));

const GROUPED =
  /^(?<whole>\s*(?<sign>[-+−–‐＋－])?\s*[$€£¥₹]?\s*(?<units>\p{Nd}{1,3}))(?<mark>[.,．，٫،])(?<thousandths>\p{Nd}{3})(?<unit>.*)$/su;

const UNIT_START = /^[/(·⋅]?\s?\(*[\p{L}\p{Sc}°˚%‰‱'"’′″”℃℉]/u;
const OWN_NUMBERS = /(\^|\*\*)\s?[({]?[-−]?\d+([./]\d+)?|(\/|\s(per|pro|pour|por))\s?10+|[\p{L})][-−]?[1-9]/gu;
const LEADING_ONE = /^\s+1\s*(?=\/\s*\(?[\p{L}°])/u;
const NO_UNIT = /^([xe]\d|e-\d|x\s*10|pi$)|[π+=<>±√]/i;

const mayBeUnit = (text: string) =>
  !text || (UNIT_START.test(text) && !NO_UNIT.test(text) && !/\d/.test(text.replace(OWN_NUMBERS, "")));

function inLatin(digits: string): string {
  const latin = (code: number) => ZEROS.map((zero) => code - zero).find((digit) => digit >= 0 && digit < 10);
  return [...digits].map((digit) => latin(digit.charCodeAt(0)) ?? "?").join("");
}

/**
 * The reading with decimals and the one with thousands, for a number that has both. It needs no server, so a learner
 * is asked at once, offline too. Grading never depends on it: it only respells, and the server reads the result.
 */
export function twoReadings(typed: string): Meaning[] {
  const parts = GROUPED.exec(typed.replace(/\p{Default_Ignorable_Code_Point}/gu, ""))?.groups;
  if (!parts) return [];
  const { whole = "", sign = "+", units = "", mark, thousandths = "", unit = "" } = parts;
  const digits = inLatin(units + thousandths);
  if (!/^[1-9]\d+$/.test(digits) || !mayBeUnit(unit.replace(LEADING_ONE, "").trim())) return [];
  const value = Number(digits) * ("+＋".includes(sign) ? 1 : -1);
  return [
    { value: value / 1000, text: `${whole}${mark}${thousandths}0${unit}` },
    { value, text: `${whole}${thousandths}${unit}` },
  ];
}
