import { createContext, use, useEffectEvent, useLayoutEffect } from "react";
import { placeOf, shortcutOf } from "./press.ts";

export type Keys = Record<string, (() => void) | false | undefined>;

/** Speech input types whatever it hears, so keys that are characters can be turned off (WCAG 2.1.4). */
export const CharacterKeys = createContext({ areOn: true, turn(_areOn: boolean) {} });

/** Keys that work wherever the focus is, but for a dialog and for controls that need them. */
export function useKeys(keys: Keys) {
  const { areOn } = use(CharacterKeys);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog[open]")) return;
    const shortcut = shortcutOf(event, placeOf(event.target));
    const act = shortcut && (areOn || shortcut.length > 1) && keys[shortcut];
    if (!act) return;
    event.preventDefault();
    act();
  });
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
