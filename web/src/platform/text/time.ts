import { t } from "@lingui/core/macro";
import { locale } from "../language/locale.ts";

export const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const absolute = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const relative = new Intl.RelativeTimeFormat(locale);

const UNITS: [unit: Intl.RelativeTimeFormatUnit, length: number, limit: number][] = [
  ["minute", MINUTE, 60],
  ["hour", HOUR, 24],
  ["day", DAY, 100],
  ["month", 30.44 * DAY, 12],
];

export const dateAndTime = (at: string) => absolute.format(new Date(at));

/** `offset` is in milliseconds, and negative for the past. */
export function fromNow(offset: number): string {
  if (Math.abs(offset) < MINUTE) return t`just now`;
  for (const [unit, length, limit] of UNITS) {
    const count = Math.round(offset / length);
    if (Math.abs(count) < limit) return relative.format(count, unit);
  }
  return relative.format(Math.round(offset / (365 * DAY)), "year");
}

const short = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short" });

export const dayAndMonth = (date: Date) => short.format(date);

/** `2027-01-21` alone would be read as midnight in UTC, which is the day before in America. */
export const startOf = (day: string) => new Date(`${day}T00:00`);

/** As "4:05" or "1:04:05". */
export function onAClock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (part: number) => String(part).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
