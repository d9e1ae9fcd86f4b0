import { CATALOGUES } from "virtual:catalogues";
import { language } from "./locale.ts";
import { takeMessages } from "./messages.tsx";

/** Most browsers have `getTextInfo`, and older ones only `textInfo`. */
interface WithDirection extends Intl.Locale {
  getTextInfo?(): { direction: string };
  textInfo?: { direction: string };
}

/** Must be done before any module with a message is imported, since constants hold messages too. */
export async function loadLanguage() {
  const known: WithDirection = new Intl.Locale(language);
  document.documentElement.lang = language;
  document.documentElement.dir = (known.getTextInfo?.() ?? known.textInfo)?.direction ?? "ltr";
  takeMessages((await CATALOGUES[language]?.())?.default ?? {});
}
