import { expect, test } from "vitest";
import { type Place, shortcutOf } from "./press.ts";

test.for<[string, Place, string | undefined]>([
  ["c", "page", "c"],
  ["Shift+C", "button", "c"],
  ["Shift+?", "page", "?"],
  ["Ctrl+c", "page", undefined],
  ["Meta+c", "page", undefined],
  ["Alt+ArrowLeft", "page", undefined],
  ["Shift+ArrowLeft", "page", undefined],
  ["c", "line", undefined],
  ["ArrowLeft", "line", undefined],
  ["ArrowLeft", "scroller", undefined],
  ["Held+ArrowLeft", "page", "ArrowLeft"],
  ["Enter", "line", "Enter"],
  ["Enter", "lines", undefined],
  ["Ctrl+Enter", "lines", "Enter"],
  ["Enter", "button", undefined],
  ["Held+Enter", "page", undefined],
  ["Escape", "lines", "Escape"],
  ["Tab", "page", undefined],
])("%s in a %s stands for %s", ([keys, place, shortcut]) => {
  const has = (name: string) => keys.includes(`${name}+`);
  const modifiers = { ctrlKey: has("Ctrl"), metaKey: has("Meta"), altKey: has("Alt"), shiftKey: has("Shift") };
  expect(shortcutOf({ key: keys.replace(/^\w+\+/, ""), repeat: has("Held"), ...modifiers }, place)).toBe(shortcut);
});
