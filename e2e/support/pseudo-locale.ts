/** A language that has no Latin letter, so that any word which bypasses the catalogues stands out. */

import type { Page } from "playwright-core";
import { textsShown } from "./languages.ts";

type Token = string | [name: string, kind?: string, cases?: Record<string, unknown>];

const inGreek = (text: string) =>
  text.replace(/\p{sc=Latin}/gu, (letter) =>
    String.fromCodePoint(0x3b1 + ((letter.toLowerCase().charCodeAt(0) - 97) % 25)),
  );

function pseudo(token: Token): Token {
  if (typeof token === "string") return inGreek(token);
  const [name, kind, cases] = token;
  if (!cases) return token;
  const each = Object.entries(cases).map(([form, tokens]) => [
    form,
    Array.isArray(tokens) ? tokens.map(pseudo) : tokens,
  ]);
  return [name, kind, Object.fromEntries(each)];
}

/** The words that the browser itself puts into dates, lists and names of places. */
function browsersWords(): string {
  const { language } = navigator;
  const dates = Array.from({ length: 12 }, (_, month) => new Date(2030, month, month + 1));
  const styles = ["full", "medium"] as const;
  const units = ["second", "minute", "hour", "day", "month", "year"] as const;
  return [
    Array.from({ length: 7 }, (_, day) => new Date(2030, 0, day))
      .concat(dates)
      .map((date) => styles.map((dateStyle) => date.toLocaleString(language, { dateStyle, timeStyle: "long" }))),
    units.map((unit) => [-2, 1, 2].map((count) => new Intl.RelativeTimeFormat(language).format(count, unit))),
    (["conjunction", "disjunction"] as const).map((type) => new Intl.ListFormat(language, { type }).format("12")),
    Intl.supportedValuesOf("timeZone"),
    ["en", "fr", "de"].map((tag) => new Intl.DisplayNames(tag, { type: "language" }).of(tag)),
  ].join(" ");
}

const wordsOf = (text: string) => text.match(/\p{sc=Latin}{2,}/gu) ?? [];

function textsOf(json: unknown): string[] {
  if (typeof json === "string") return [json];
  return typeof json === "object" && json ? Object.values(json).flatMap(textsOf) : [];
}

/** From now on the page gets that language for its own. Gives a way to list the texts that are in neither it nor a reply. */
export async function inPseudoLocale(page: Page, names: string[]) {
  await page.route(/\/assets\/messages-/, async (route) => {
    const script = await (await route.fetch()).text();
    const messages: Record<string, Token[]> = (await import(`data:text/javascript,${encodeURIComponent(script)}`))
      .default;
    const changed = Object.entries(messages).map(([id, tokens]) => [id, tokens.map(pseudo)]);
    await route.fulfill({
      contentType: "text/javascript",
      body: `export default ${JSON.stringify(Object.fromEntries(changed))}`,
    });
  });
  const known = new Set(names);
  const learn = (text: string) => wordsOf(text).map((word) => known.add(word));
  await page.route(/\/app\/api\/(?!.*events)/, async (route) => {
    const passing = route.fetch({ headers: await route.request().allHeaders() }).then(async (response) => {
      if (response.headers()["content-type"]?.includes("json")) textsOf(await response.json()).forEach(learn);
      await route.fulfill({ response });
    });
    // A page that is left drops its requests.
    await passing.catch(() => undefined);
  });
  return async () => {
    learn(await page.evaluate(browsersWords));
    return (await page.evaluate(textsShown)).filter((text) =>
      wordsOf(text).some((word) => !known.has(word) && word !== word.toUpperCase()),
    );
  };
}
