import { useEffect, useRef } from "react";
import { keepChoice, language, languageFor } from "../../platform/language/locale.ts";
import type { Me } from "./session.ts";

/** Loads the page anew if the account's language is another than the page's. */
export function followLanguageOf(me: Me) {
  if (keepChoice(me.language) && languageFor(me.language) !== language) location.reload();
}

/** Only as an account arrives, so that a change on another device never reloads a page in the middle of an exam. */
export function useAccountLanguage(me: Me | null | undefined) {
  const followed = useRef<number>(undefined);
  useEffect(() => {
    if (me === null) keepChoice(null);
    if (!me || me.viewedBy || followed.current === me.id) return;
    followed.current = me.id;
    followLanguageOf(me);
  }, [me]);
}
