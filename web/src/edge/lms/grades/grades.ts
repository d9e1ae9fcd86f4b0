import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { queryClient, refresh } from "../../../platform/api/queries.ts";
import { classroomKey } from "../../../teaching/classrooms/classrooms.ts";
import { gradingKey } from "../../../teaching/grading/grading.ts";

export type Column = Schemas["LmsColumn"];

/** A column, and where it is. */
export interface ColumnProps {
  column: Column;
  classroomId: number;
  platformName: string;
  isOwner: boolean;
}

export const gradesKey = (classroomId: number, ...part: unknown[]) => [
  ...classroomKey(classroomId),
  "lms-grades",
  ...part,
];

/** Often while grades are going, and seldom while the LMS is down. */
function lookAgainIn(columns: Column[] = []) {
  const tried = columns.filter(({ isTrying }) => isTrying);
  return tried.length > 0 && (tried.every(({ trouble }) => trouble) ? 10_000 : 2000);
}

export const classroomGradesQuery = (id: number) =>
  queryOptions({
    queryKey: gradesKey(id),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/lms/grades", byId(id))),
    refetchInterval: ({ state }) => lookAgainIn(state.data?.columns),
  });

export const evaluationGradesQuery = (id: number) =>
  queryOptions({
    queryKey: gradingKey(id, "lms-grades"),
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/lms-grades", byId(id))),
    refetchInterval: ({ state }) => lookAgainIn(state.data ? [state.data.column] : []),
  });

export async function sendAgain(
  { classroomId, column: { resourceId, evaluationId } }: ColumnProps,
  body: { alsoArrived: boolean },
) {
  const params = { path: { id: classroomId, resourceId } };
  const { count } = await reply(api.POST("/app/api/classrooms/{id}/lms/grades/{resourceId}/send", { params, body }));
  await Promise.all([refresh(gradesKey(classroomId)), evaluationId && refresh(gradingKey(evaluationId, "lms-grades"))]);
  return count;
}

/** What a release or its withdrawal has set off in the LMS. The move has been made, so this never fails. */
export async function sequelOfRelease(evaluationId: number, isReleased: boolean): Promise<string | undefined> {
  const grades = await queryClient.fetchQuery(evaluationGradesQuery(evaluationId)).catch(() => null);
  if (!grades) return undefined;
  const { platformName, column } = grades;
  switch (column.hold) {
    case null:
      return t`The grades are on their way to ${platformName}. Absent students get 0 there.`;
    case "notReleased":
      return t`The grades are being cleared in ${platformName}.`;
    case "resit":
      return isReleased
        ? t`They count in the first evaluation’s column in ${platformName}.`
        : t`They no longer count in the first evaluation’s column in ${platformName}.`;
    default:
      return isReleased ? t`No grades go to ${platformName}. Results says why.` : undefined;
  }
}
