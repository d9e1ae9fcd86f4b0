import { t } from "@lingui/core/macro";
import { authorsNumber } from "../../../bank/questions/shared/numbers.ts";
import { ApiError } from "../../../platform/api/client.ts";
import { wallTimeOf } from "../../../platform/text/wallTime.ts";
import { instantOf } from "../../../platform/ui/TimeField.tsx";
import type { Changes, Evaluation, Summary } from "../evaluations.ts";
import { roomChangesOf, roomValuesOf } from "../room/room.ts";

type Scale = Summary["gradingScale"];

/** A scale as its fields hold it. */
export type TypedScale =
  | { kind: "percent"; passMark: string }
  | { kind: "linear"; min: string; max: string; step: string; passMark: string; bestAt?: string }
  | { kind: "bands"; bands: { name: string; from: string; passes: boolean }[] };

/** The settings as their fields hold them. */
export type Values = ReturnType<typeof valuesOf>;

export const minutesOf = (seconds: number | null) =>
  seconds === null ? "" : String(Number((seconds / 60).toFixed(2)));
export const secondsIn = (minutes: string) => Math.round(figure("durationS", minutes) * 60);

/** For a sentence that follows a field as it is typed. */
export const percentIn = (typed: string) => authorsNumber(typed.replace(/%\s*$/, ""));

export function typedScale(scale: Scale): TypedScale {
  if (scale.kind === "bands") {
    return { kind: "bands", bands: scale.bands.map((band) => ({ ...band, from: String(band.from) })) };
  }
  const passMark = String(scale.passMark);
  if (scale.kind === "percent") return { kind: "percent", passMark };
  const { min, max, step, bestAt } = scale;
  return { kind: "linear", min: `${min}`, max: `${max}`, step: `${step}`, passMark, bestAt: `${bestAt ?? ""}` };
}

export function valuesOf(settings: Evaluation, zone: string) {
  const { title, mode, shuffleItems, shuffleChoices, negativeMarking, feedback, keep, showKeys, durationS } = settings;
  return {
    ...{ title, mode, shuffleItems, shuffleChoices, negativeMarking, feedback, keep, showKeys },
    ...roomValuesOf(settings),
    showCriteria: settings.showCriteria,
    instructions: settings.instructions ?? "",
    minutes: minutesOf(durationS),
    opensAt: wallTimeOf(settings.opensAt, zone),
    closesAt: wallTimeOf(settings.movedClose, zone),
    dueAt: wallTimeOf(settings.dueAt, zone),
    latePenalty: {
      percentPerDay: String(settings.latePenalty?.percentPerDay ?? ""),
      floor: String(settings.latePenalty?.floor || ""),
    },
    resitCounts: settings.resitCounts ?? "better",
    maxAttempts: String(settings.maxAttempts ?? ""),
    tries: String(settings.tries ?? ""),
    tryPenalty: String(settings.tryPenalty),
    gradingScale: typedScale(settings.gradingScale),
  };
}

/** It refuses as the server would, so that the reason shows beside the field. */
export function figure(field: string, typed: string): number {
  const number = percentIn(typed);
  if (number !== undefined && number >= 0) return number;
  const message = t`Write a number, such as 45, 4.5 or 4,5.`;
  throw new ApiError(422, { message, details: [{ field, message }] });
}

export function scaleOf(typed: TypedScale, field = "gradingScale"): Scale {
  const read = (name: string, text: string) => figure(`${field}.${name}`, text);
  if (typed.kind === "bands") {
    const bands = typed.bands.map((band, position) => ({ ...band, from: read(`bands.${position}.from`, band.from) }));
    return { kind: "bands", bands };
  }
  const passMark = read("passMark", typed.passMark);
  if (typed.kind === "percent") return { kind: "percent", passMark };
  return {
    kind: "linear",
    min: read("min", typed.min),
    max: read("max", typed.max),
    step: read("step", typed.step),
    passMark,
    bestAt: typed.bestAt?.trim() ? read("bestAt", typed.bestAt) : undefined,
  };
}

/** A field that was left alone is not sent, and one that was emptied is cleared. */
function optional<T>(typed: string | undefined, read: (typed: string) => T): T | null | undefined {
  if (typed === undefined) return undefined;
  return typed.trim() === "" ? null : read(typed);
}

function penaltyOf({ percentPerDay, floor }: Values["latePenalty"]) {
  return optional(percentPerDay, (typed) => ({
    percentPerDay: figure("latePenalty.percentPerDay", typed),
    floor: figure("latePenalty.floor", floor.trim() || "0"),
  }));
}

export function changesOf(changed: Partial<Values>, zone: string): Changes {
  const { minutes, opensAt, closesAt, dueAt, latePenalty, maxAttempts, tries, tryPenalty, gradingScale, ...rest } =
    changed;
  const instant = (field: string) => (typed: string) => instantOf(field, typed, zone);
  return {
    ...roomChangesOf(rest),
    durationS: optional(minutes, secondsIn),
    opensAt: optional(opensAt, instant("opensAt")),
    movedClose: optional(closesAt, instant("closesAt")),
    dueAt: optional(dueAt, instant("dueAt")),
    latePenalty: latePenalty && penaltyOf(latePenalty),
    maxAttempts: optional(maxAttempts, Number),
    tries: optional(tries, Number),
    tryPenalty: tryPenalty === undefined ? undefined : figure("tryPenalty", tryPenalty.trim() || "0"),
    gradingScale: gradingScale && scaleOf(gradingScale),
  };
}

/** A change of some fields, with what follows from it. `now` is what the fields hold, and `saved` what the server has. */
export function withConsequences(change: Partial<Values>, now: Values, saved: Values): Partial<Values> {
  const { tries, tryPenalty, showKeys } = saved;
  if (change.mode === "exam") return { ...change, tries, tryPenalty, showKeys };
  const isHomework = ({ mode, closesAt, dueAt }: Values) => mode === "exercise" && (closesAt !== "" || dueAt !== "");
  const is = isHomework({ ...now, ...change });
  if (isHomework(saved) || is === isHomework(now)) return change;
  // With a closing time or a due date, a key that one student is shown could reach those who are still at work.
  return { ...change, showKeys: is ? "close" : showKeys };
}
