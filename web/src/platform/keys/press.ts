export type Press = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "repeat">;

/** What has the focus, by the keys that it needs for itself. */
export type Place = "page" | "button" | "line" | "lines" | "scroller" | "player";

const PLACES: [selector: string, Place][] = [
  ["textarea, .code-box", "lines"],
  ["select, input:not([type=radio], [type=checkbox])", "line"],
  ["button, a, summary", "button"],
  [".scroller", "scroller"],
  ["audio", "player"],
];

export function placeOf(target: EventTarget | null): Place {
  return PLACES.find(([selector]) => target instanceof Element && target.matches(selector))?.[1] ?? "page";
}

/** The key that a press stands for, with letters in lower case, unless it is the browser's or the control's own. */
export function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }: Press, place: Place) {
  const isArrow = key.startsWith("Arrow");
  // A held Enter would race through the questions.
  if (altKey || (repeat && !isArrow)) return undefined;
  if (ctrlKey || metaKey) return key === "Enter" && place !== "button" ? key : undefined;
  if (key === "Escape") return key;
  if (place === "player" && (isArrow || key === " ")) return undefined;
  if (key === "Enter") return place === "button" || place === "lines" ? undefined : key;
  if (place === "line" || place === "lines") return undefined;
  if (isArrow) return shiftKey || place === "scroller" ? undefined : key;
  return key.length === 1 ? key.toLowerCase() : undefined;
}
