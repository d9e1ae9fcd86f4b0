import { t } from "@lingui/core/macro";

const next = (digits: string) => String(Number(digits) + 1).padStart(digits.length, "0");

/** "Autumn 2026/27" becomes "Autumn 2027/28". A name with no year is marked as a copy. */
export function nextYear(name: string): string {
  const moved = name.replace(/\b20\d\d(?:[/–-]\d\d)?\b/g, (years) => years.replace(/\d+/g, next));
  return moved === name ? `${name} ${t`(copy)`}` : moved;
}

/** "Homework 9: Optics" becomes "Homework 10: Optics". Among several numbers, it cannot tell which one counts the weeks. */
export function nextInSeries(title: string): string {
  const numbers = title.match(/\d+/g) ?? [];
  return numbers.length === 1 ? title.replace(/(?<!\d)\d{1,2}(?!\d)/, next) : title;
}
