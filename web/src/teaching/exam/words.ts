import { plural, t } from "@lingui/core/macro";
import { serverNow } from "../../platform/api/clock.ts";
import { number } from "../../platform/language/format.ts";
import { count } from "../../platform/text/count.ts";
import { dayIn, timeIn } from "../../platform/text/zones.ts";

/** As "1 hour 15 minutes". Past two minutes, seconds are dropped and never rounded up. */
export function span(seconds: number): string {
  if (seconds < 120 && seconds !== 60) return plural(seconds, { one: "# second", other: "# seconds" });
  const minutes = Math.floor(seconds / 60);
  const parts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  const words = Object.entries(parts).flatMap(([unit, number]) => (number > 0 ? [count(number, unit)] : []));
  return words.join(" ");
}

/** As "11:15", with the date unless it is today. Without a zone, it is on the device's clock. */
export function moment(at: string, zone?: string | null): string {
  const [time, timeZone] = [new Date(at), zone ?? undefined];
  const isToday = dayIn(time, timeZone) === dayIn(new Date(serverNow()), timeZone);
  return timeIn(time, timeZone, isToday ? undefined : "medium");
}

export const secondsBetween = (from: string, to: string) =>
  Math.max(0, Math.round((Date.parse(to) - Date.parse(from)) / 1000));

const NAMES_SHOWN = 8;
const conjunction = new Intl.ListFormat("en-GB");

/** As "Ada, Ben and 12 more". */
export function listed(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return conjunction.format(more > 1 ? [...names.slice(0, NAMES_SHOWN), t`${{ more: number(more) }} more`] : names);
}
