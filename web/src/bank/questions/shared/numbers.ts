/** With its thousands set apart by spaces, which no reader takes for a decimal sign. */
export function inDigits(value: number): string {
  const digits = String(value).replaceAll("-", "−");
  if (digits.includes("e")) return digits.replace(/e\+?/, " × 10^");
  return digits.replace(/\d{5,}(?<!\.\d+)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, "\u202f"));
}

/** The whole numbers on either side of one such as 4.905, which some would read as thousands. */
export const boundsOf = (value: number) =>
  /^-?[1-9]\d{0,2}\.\d{3}$/.test(String(value))
    ? { below: inDigits(Math.floor(value)), above: inDigits(Math.ceil(value)) }
    : undefined;

/** A key as its author types it. `16,000` is no number here: a wrong guess would grade every learner wrongly. */
export function authorsNumber(typed: string): number | undefined {
  const text = typed
    .trim()
    .replace(/−/g, "-")
    .replace(/(?<=\d)\s(?=\d{3}\b)/g, "");
  if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return;
  const value = Number(text.replace(",", "."));
  return Number.isFinite(value) ? value : undefined;
}
