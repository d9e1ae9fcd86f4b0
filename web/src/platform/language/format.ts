/** Numbers and lists as the page's language writes them. */

import { locale } from "./locale.ts";

const plain = new Intl.NumberFormat(locale);
const all = new Intl.ListFormat(locale);
const any = new Intl.ListFormat(locale, { type: "disjunction" });

export const number = (value: number, options?: Intl.NumberFormatOptions) =>
  options ? value.toLocaleString(locale, options) : plain.format(value);

/** `value` is 50 for a half. */
export const percent = (value: number, options?: Intl.NumberFormatOptions) =>
  number(value / 100, { style: "percent", maximumFractionDigits: 3, ...options });

export const andList = (items: Iterable<string>) => all.format(items);
export const orList = (items: Iterable<string>) => any.format(items);
