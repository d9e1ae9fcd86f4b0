/** Numbers, names and lists as the page's language writes them. */

import { locale } from "./locale.ts";

const plain = new Intl.NumberFormat(locale);
const all = new Intl.ListFormat(locale);
const any = new Intl.ListFormat(locale, { type: "disjunction" });

export const number = (value: number, options?: Intl.NumberFormatOptions) =>
  options ? value.toLocaleString(locale, options) : plain.format(value);

/** `value` is 50 for a half. */
export const percent = (value: number, options?: Intl.NumberFormatOptions) =>
  number(value / 100, { style: "percent", maximumFractionDigits: 3, ...options });

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** So that a name in the other direction does not carry off the numbers and punctuation beside it. */
export const isolated = (text: string) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

export const andList = (items: Iterable<string>) => all.format(Array.from(items, isolated));
export const orList = (items: Iterable<string>) => any.format(Array.from(items, isolated));
