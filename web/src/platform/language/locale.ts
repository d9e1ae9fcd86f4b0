/** Which language this page is in. It is settled before the app's code runs, and another one takes a reload. */

import { CATALOGUES } from "virtual:catalogues";

const CHOSEN = "language";
/** For a browser that names none of our languages. Most of the world writes the day before the month. */
const FALLBACK = "en-GB";

export const LANGUAGES = Object.keys(CATALOGUES);

const baseOf = (tag: string) => tag.split("-")[0]?.toLowerCase() ?? tag;
const ofBrowser: readonly string[] = globalThis.document ? navigator.languages : [];

/** `chosen` is an account's setting. */
export const languageFor = (chosen: string | null) =>
  [chosen ?? "", ...ofBrowser].map(baseOf).find((language) => LANGUAGES.includes(language)) ?? baseOf(FALLBACK);

function chosenBefore(): string | null {
  try {
    return localStorage.getItem(CHOSEN);
  } catch {
    return null;
  }
}

/** Keeps an account's setting for the next page to start with. Gives whether the browser allowed that. */
export function keepChoice(chosen: string | null): boolean {
  try {
    if (chosen) localStorage.setItem(CHOSEN, chosen);
    else localStorage.removeItem(CHOSEN);
    return true;
  } catch {
    return false;
  }
}

export const language = languageFor(chosenBefore());

/** The language with the browser's region, as `de-CH`, for dates, numbers and lists. */
export const locale = [...ofBrowser, FALLBACK].find((tag) => baseOf(tag) === language) ?? language;

/**
 * Whose decimal mark a learner is shown in drawn values, and types. That is the device's, also in a language that we lack,
 * unless the account has chosen another language.
 */
export const numberLocale = (language === languageFor(null) && ofBrowser[0]) || locale;

/** The server takes the decimal mark from the first tag, and its messages' language from the one of most weight. */
export const ACCEPT_LANGUAGE = `${numberLocale};q=0.1, ${language}`;
