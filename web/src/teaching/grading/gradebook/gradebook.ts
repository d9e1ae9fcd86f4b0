import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { number, percent } from "../../../platform/language/format.ts";
import { classroomAddress } from "../../classrooms/classrooms.ts";

export type Gradebook = Schemas["Gradebook"];
export type Row = Schemas["GradebookRow"];
export type Grading = Schemas["Grading"];
export type TypedColumn = Schemas["TypedColumn"];
export type Entry = Schemas["ColumnEntry"];

export const gradebookAddress = (classroomId: number, columnId?: number) =>
  `${classroomAddress(classroomId)}/gradebook${columnId === undefined ? "" : `?column=${columnId}`}`;

/** Whatever is read from a gradebook has a key that starts with this. */
export const gradebookKey = (classroomId: number, ...part: unknown[]) => ["gradebook", classroomId, ...part];

export const gradebookQuery = (id: number) =>
  queryOptions({
    queryKey: gradebookKey(id),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/gradebook", byId(id))),
    gcTime: 0,
  });

/** As `reply`, for a call that changes the gradebook. A refusal may mean that the page is behind, so it reads again then too. */
export const changed = <T>(classroomId: number, call: Parameters<typeof reply<T>>[0]) =>
  reply(call).finally(() => refresh(gradebookKey(classroomId)));

export const categoryOf = ({ categories }: Grading, list: "evaluationIds" | "columnIds", id: number) =>
  categories.find((category) => category[list]?.includes(id));

export const STANDINGS: Record<Schemas["Standing"], string> = {
  graded: t`Graded`,
  absent: t`Absent`,
  excused: t`Excused`,
  notForThem: t`Not for them`,
  open: t`Still open`,
  waiting: t`Not graded`,
  unscored: t`No grade`,
};

export const entryText = (entry: Entry | null) =>
  typeof entry === "string" ? STANDINGS[entry] : entry === null ? "" : number(entry);

/** A weight as a share of them all, for showing. */
export const shareOf = (weight: number, all: { weight: number }[]) =>
  percent((100 * weight) / all.reduce((sum, other) => sum + other.weight, 0), { maximumFractionDigits: 2 });
