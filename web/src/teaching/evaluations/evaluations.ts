import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, type BodyOf, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { serverNow } from "../../platform/api/clock.ts";
import { queryClient, refresh } from "../../platform/api/queries.ts";
import type { Tone } from "../../platform/ui/Icon.tsx";
import { COURSES_KEY, type Course } from "../courses/courses.ts";
import { zoneOf } from "../courses/timeZone.ts";
import { moment, span, when } from "../exam/words.ts";

export type Evaluation = Schemas["Evaluation"];
export type Summary = Schemas["EvaluationSummary"];
export type Changes = BodyOf<"/app/api/evaluations/{id}", "patch">;
type State = Evaluation["state"];

/** What every part of an evaluation's page is given. */
export interface InCourse {
  course: Course;
  evaluation: Evaluation;
}

export const STATES: Record<State, { name: string; tone: Tone }> = {
  draft: { name: t`Draft`, tone: "neutral" },
  scheduled: { name: t`Scheduled`, tone: "accent" },
  running: { name: t`Running`, tone: "success" },
  paused: { name: t`Paused`, tone: "warning" },
  closed: { name: t`Closed`, tone: "neutral" },
  released: { name: t`Released`, tone: "accent" },
};

/** It is closed for now, and runs again by itself. */
export const isBetweenSittings = ({ state, nextOpening }: Summary) => state === "closed" && nextOpening !== null;

export const badgeOf = (evaluation: Summary): { name: string; tone: Tone } =>
  isBetweenSittings(evaluation) ? { name: t`Between sittings`, tone: "accent" } : STATES[evaluation.state];

const hasPassed = (at: string) => Date.parse(at) <= serverNow();

export const isUnderWay = (state?: State) => state === "scheduled" || state === "running" || state === "paused";
export const isOver = (state: State) => state === "closed" || state === "released";
export const isTemplate = ({ classroomId }: Summary) => classroomId === null;
export const opensLater = ({ opensAt }: Summary) => opensAt !== null && !hasPassed(opensAt);
export const mayExtend = ({ state, durationS, closesAt }: Summary) =>
  isUnderWay(state) && Boolean(durationS || closesAt);

/** This only spares people a refusal: the server decides. */
export const mayGrade = ({ state, role }: Evaluation) => state !== "released" || role === "owner";

export const classroomOf = ({ course, evaluation }: InCourse) =>
  course.classrooms.find(({ id }) => id === evaluation.classroomId);

export const evaluationAddress = (id: number, section?: "settings" | "live" | "results") =>
  section ? `/evaluations/${id}/${section}` : `/evaluations/${id}`;

export const gradingAddress = (evaluationId: number, taskId?: number) =>
  `/evaluations/${evaluationId}/grading${taskId === undefined ? "" : `?question=${taskId}`}`;

export const resultsAddress = (evaluationId: number) => `/evaluations/${evaluationId}/results`;

export const scriptAddress = (attemptId: number) => `/attempts/${attemptId}/script`;

/** A time as the staff of a course read it. */
export const momentIn = (place: Course | Summary, at: string) => moment(at, zoneOf(place));

/** The same inside a sentence. */
export const whenIn = (place: Course | Summary, at: string) => when(at, zoneOf(place));

export const datesOf = ({ opensAt, dueAt, closesAt }: Summary) =>
  [opensAt, dueAt, closesAt].filter((at) => at !== null);

export function timesOf(evaluation: Summary): string[] {
  const { state, durationS, opensAt, dueAt, movedClose, nextOpening, isOwnSittingClosed } = evaluation;
  const isAhead = state === "draft" || state === "scheduled";
  const at = (time: string) => whenIn(evaluation, time);
  return [
    durationS ? span(durationS) : "",
    opensAt &&
      (isAhead || opensLater(evaluation) ? t`Opens ${{ when: at(opensAt) }}` : t`Opened ${{ when: at(opensAt) }}`),
    dueAt && t`Due ${{ when: at(dueAt) }}`,
    movedClose && !isOwnSittingClosed && !isOver(state) && t`Closes ${{ when: at(movedClose) }}`,
    nextOpening && nextOpening !== opensAt && t`Next sitting ${{ when: at(nextOpening) }}`,
  ].filter((fact): fact is string => Boolean(fact));
}

/** The server opens and closes it by the clock, and a colleague may pause it. */
const REFRESH_MS = 10_000;

/** The last save of each evaluation's items that is on its way. */
export const itemSaves = new Map<number, Promise<Evaluation>>();

export const evaluationQuery = (id: number) =>
  queryOptions({
    queryKey: ["evaluations", id],
    async queryFn() {
      // Or what was read would replace the changes that already show.
      await Promise.allSettled([itemSaves.get(id)]);
      return reply(api.GET("/app/api/evaluations/{id}", byId(id)));
    },
    refetchInterval: ({ state: { data } }) =>
      data !== undefined && (isUnderWay(data.state) || isBetweenSittings(data)) && REFRESH_MS,
  });

/** Makes a call once the items are saved, and shows the evaluation that it gives. */
export async function update(id: number, call: () => Parameters<typeof reply<Evaluation>>[0]) {
  await itemSaves.get(id);
  const evaluation = await reply(call()).catch(async (refusal) => {
    await refresh(evaluationQuery(id).queryKey);
    throw refusal;
  });
  queryClient.setQueryData(evaluationQuery(id).queryKey, evaluation);
  refresh(evaluationQuery(id).queryKey);
  return evaluation;
}

export const patch = (id: number, body: Changes) => api.PATCH("/app/api/evaluations/{id}", { ...byId(id), body });

export const copy = (id: number, body: BodyOf<"/app/api/evaluations/{id}/copy", "post">) =>
  reply(api.POST("/app/api/evaluations/{id}/copy", { ...byId(id), body }));

/** A classroom's evaluations, or without one the course's templates. */
export const listQuery = (courseId: number, classroomId?: number) =>
  queryOptions({
    queryKey: [...COURSES_KEY, courseId, "evaluations", classroomId],
    queryFn: () =>
      classroomId === undefined
        ? reply(api.GET("/app/api/courses/{id}/templates", byId(courseId)))
        : reply(api.GET("/app/api/classrooms/{id}/evaluations", byId(classroomId))),
  });

/** The evaluation's own copy of a question, and its regrades. */
export const askedQuery = (id: number, itemId: number) =>
  queryOptions({
    queryKey: ["evaluations", id, "asked", itemId],
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/questions/{itemId}", { params: { path: { id, itemId } } })),
    gcTime: 0,
  });
