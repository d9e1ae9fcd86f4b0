const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** As "16 KiB" or "1.5 GiB", the units in which the server states its limits. */
export function size(bytes: number): string {
  if (bytes >= 1000 * 2 ** 20) return `${figure.format(bytes / 2 ** 30)} GiB`;
  if (bytes >= 1000 * 2 ** 10) return `${figure.format(bytes / 2 ** 20)} MiB`;
  return `${figure.format(Math.ceil(bytes / 2 ** 10))} KiB`;
}
