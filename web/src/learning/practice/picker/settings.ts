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
}

const DEFAULT_COUNT = "20";

/** A mode brings its own order, and the whole quiz. Only a random draw needs a count. */
export const withMode = (mode: Settings["mode"]) => ({
  mode,
  count: mode === "random" ? DEFAULT_COUNT : "",
  from: "",
  to: "",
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
    feedback: "each",
    minutes: "",
    shuffleChoices: true,
    hideCategory: false,
    ...rest,
  };
}

export function optionsOf({ category, marked, count, from, to, minutes, ...rest }: Settings): RunOptions {
  const number = (text: string, unit = 1) => (text ? Math.round(Number(text) * unit) : undefined);
  return {
    ...rest,
    category: category || undefined,
    marked: marked || undefined,
    count: number(count),
    from: number(from),
    to: number(to),
    timeLimitS: number(minutes, 60),
  };
}
