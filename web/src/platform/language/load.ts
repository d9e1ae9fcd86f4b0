import { CATALOGUES } from "virtual:catalogues";
import { LANGUAGES, language } from "./locale.ts";
import { takeMessages } from "./messages.tsx";

/** Most browsers have `getTextInfo`, and older ones only `textInfo`. */
interface WithDirection extends Intl.Locale {
  getTextInfo?(): { direction: string };
  textInfo?: { direction: string };
}

async function load(language: string) {
  takeMessages((await CATALOGUES[language]?.())?.default ?? {});
  const known: WithDirection = new Intl.Locale(language);
  document.documentElement.lang = language;
  document.documentElement.dir = (known.getTextInfo?.() ?? known.textInfo)?.direction ?? "ltr";
}

/**
 * Must be done before any module with a message is imported, since constants hold messages too.
 * Offline, the device may have kept only the language that was chosen before, which is better than a blank page.
 */
export const loadLanguage = () =>
  LANGUAGES.filter((other) => other !== language).reduce(
    (tried, other) => tried.catch(() => load(other)),
    load(language),
  );
