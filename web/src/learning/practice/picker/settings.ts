import type { Schemas } from "../../../platform/api/client.ts";
import type { Progress, RunOptions } from "../practice.ts";

/** The picker's fields, as they were last left. Numbers are as typed, and empty for "no limit". */
export interface Settings {
  mode: Schemas["RunMode"];
  category: string;
  marked: "" | "important" | "disabled";
  count: string;
  from: string;
  to: string;
  feedback: Schemas["FeedbackTime"];
  minutes: string;
  shuffleQuestions: boolean;
  shuffleChoices: boolean;
  hideCategory: boolean;
  /** By the category's path. */
  weights: Record<string, string>;
}

const DEFAULT_COUNT = "20";

/** A mode brings its own order and the whole quiz, and is no mock exam. Only a random draw needs a count. */
export const withMode = (mode: Settings["mode"]) => ({
  mode,
  count: mode === "random" ? DEFAULT_COUNT : "",
  from: "",
  to: "",
  feedback: "each" as const,
  minutes: "",
  shuffleQuestions: mode === "random" || mode === "mistakes",
});

/** Whoever types a range means all of it, unless they have chosen a count too. */
export function changed(settings: Settings, changes: Partial<Settings>): Settings {
  const beginsRange = !settings.from && !settings.to && (changes.from || changes.to);
  return { ...settings, ...(beginsRange && settings.count === DEFAULT_COUNT && { count: "" }), ...changes };
}

/** What was remembered, but for choices that the quiz no longer offers. */
export function settingsFor(progress: Progress, remembered: Partial<Settings>): Settings {
  const { category, marked, ...rest } = remembered;
  return {
    ...withMode(progress.exam ? "due" : "random"),
    category: progress.categories.find(({ path }) => path === category)?.path ?? "",
    marked: marked && progress[marked] > 0 ? marked : "",
    shuffleChoices: true,
    hideCategory: false,
    weights: {},
    ...rest,
  };
}

const SEPARATOR = " / ";
const MOST_WEIGHTS = 100;

/** The categories that can be given a weight: the highest ones within the chosen one, where there are several. */
export function weighable(
  progress: Progress,
  { mode, category }: Pick<Settings, "mode" | "category">,
): Progress["categories"] {
  const start = category && category + SEPARATOR;
  const below = progress.categories.filter(
    ({ path }) => path.startsWith(start) && !path.includes(SEPARATOR, start.length),
  );
  const [first, second] = below;
  if (mode !== "random" || !first || below.length > MOST_WEIGHTS) return [];
  return second ? below : weighable(progress, { mode, category: first.path });
}

export function optionsOf(progress: Progress, settings: Settings): RunOptions {
  const { category, marked, count, from, to, minutes, weights, ...rest } = settings;
  const offered = new Set(weighable(progress, settings).map(({ path }) => path));
  // The server takes whole numbers, and an outline may say 12.5%.
  const inTenths = Object.entries(weights)
    .filter(([path, weight]) => offered.has(path) && Number(weight) > 0)
    .map(([path, weight]) => [path, Math.round(Number(weight) * 10)] as const);
  const number = (text: string, unit = 1) => (text ? Math.round(Number(text) * unit) : undefined);
  return {
    ...rest,
    category: category || undefined,
    marked: marked || undefined,
    count: number(count),
    from: number(from),
    to: number(to),
    weights: inTenths.length > 0 ? Object.fromEntries(inTenths) : undefined,
    timeLimitS: number(minutes, 60),
  };
}
