import { t } from "@lingui/core/macro";
import { serverNow } from "../../platform/api/clock.ts";
import { andList, number } from "../../platform/language/format.ts";
import { locale } from "../../platform/language/locale.ts";
import { dayIn, timeIn } from "../../platform/text/zones.ts";

const units = new Intl.ListFormat(locale, { type: "unit", style: "narrow" });
const spelled = (amount: number, unit: string) => number(amount, { style: "unit", unit, unitDisplay: "long" });

/** As "1 hour 15 minutes". Past two minutes, seconds are dropped and never rounded up. */
export function span(seconds: number): string {
  if (seconds < 120 && seconds !== 60) return spelled(seconds, "second");
  const minutes = Math.floor(seconds / 60);
  const parts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  return units.format(Object.entries(parts).flatMap(([unit, amount]) => (amount > 0 ? [spelled(amount, unit)] : [])));
}

const isToday = (time: Date, zone?: string) => dayIn(time, zone) === dayIn(new Date(serverNow()), zone);

/**
 * As "11:15", with the date unless it is today. Without a zone, it is on the device's clock.
 * This is for a time that stands alone. A sentence takes `when`.
 */
export function moment(at: string, zone?: string | null): string {
  const [time, timeZone] = [new Date(at), zone ?? undefined];
  return timeIn(time, timeZone, isToday(time, timeZone) ? undefined : "medium");
}

/**
 * A moment for a sentence, whose value is then called `when`. It brings its preposition in a language where that differs
 * between a time and a date: "à 11:15" and "le 3 juin 2027 à 11:15".
 */
export function when(at: string, zone?: string | null): string {
  const [date, timeZone] = [new Date(at), zone ?? undefined];
  const [day, time] = [dayIn(date, timeZone), timeIn(date, timeZone)];
  return isToday(date, timeZone)
    ? t({ message: `${time}`, context: "what {when} is for a time today, with its preposition" })
    : t({ message: `${day}, ${time}`, context: "what {when} is for another day, with its preposition" });
}

export const secondsBetween = (from: string, to: string) =>
  Math.max(0, Math.round((Date.parse(to) - Date.parse(from)) / 1000));

const NAMES_SHOWN = 8;

/** As "Ada, Ben and 12 more". */
export function listed(names: string[]): string {
  const count = names.length - NAMES_SHOWN;
  if (count < 2) return andList(names);
  return andList([
    ...names.slice(0, NAMES_SHOWN),
    t({ message: `${{ count: number(count) }} more`, context: "ends a list of names" }),
  ]);
}
