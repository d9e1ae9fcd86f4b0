import { locale } from "../language/locale.ts";

export const spelledZone = (zone: string) => zone.replaceAll("_", " ");

/** For a list to choose from. A browser may not list the name under which a zone in use is stored. */
export const zoneOptions = (...inUse: string[]): [string, string][] =>
  [...new Set([...inUse, "UTC", ...Intl.supportedValuesOf("timeZone")])]
    .sort()
    .map((zone) => [zone, spelledZone(zone)]);

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format is slow, and a table of students needs the same one for each row. */
function format(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify(options);
  const made = formats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formats.set(key, made);
  return made;
}

/** Without a zone, these go by the device's. */
export const dayIn = (at: Date, timeZone?: string) => format({ dateStyle: "medium", timeZone }).format(at);

/** Whether this device's clock shows the same as the zone's does, at that moment. */
export function agreesWithDevice(at: Date, timeZone?: string): boolean {
  const shown = (timeZone?: string) => format({ dateStyle: "short", timeStyle: "short", timeZone }).format(at);
  return timeZone === undefined || shown(timeZone) === shown();
}

/** As "11:15" or "3 Jun 2027, 11:15". It names the zone, as "11:15 CEST", if the device's clock would differ. */
export function timeIn(at: Date, timeZone: string | undefined, dateStyle?: "medium"): string {
  const time = format({ dateStyle, timeStyle: "short", timeZone }).format(at);
  if (agreesWithDevice(at, timeZone)) return time;
  const parts = format({ timeZoneName: "short", timeZone }).formatToParts(at);
  return `${time} ${parts.find(({ type }) => type === "timeZoneName")?.value}`;
}
