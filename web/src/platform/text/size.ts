import { t } from "@lingui/core/macro";
import { number } from "../language/format.ts";

/** As "16 KiB" or "1.5 GiB", the units in which the server states its limits. */
export function size(bytes: number): string {
  const figure = (value: number) => number(value, { maximumFractionDigits: 1 });
  if (bytes >= 1000 * 2 ** 20) return t`${{ size: figure(bytes / 2 ** 30) }} GiB`;
  if (bytes >= 1000 * 2 ** 10) return t`${{ size: figure(bytes / 2 ** 20) }} MiB`;
  return t`${{ size: figure(Math.ceil(bytes / 2 ** 10)) }} KiB`;
}
