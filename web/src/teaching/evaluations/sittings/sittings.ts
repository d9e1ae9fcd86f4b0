import { t } from "@lingui/core/macro";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, type BodyOf, byId, reply } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { rosterQuery, type Student } from "../../classrooms/roster/students.ts";
import { type Evaluation, evaluationQuery } from "../evaluations.ts";

const EXCEPTIONS = "/app/api/evaluations/{id}/exceptions";
const AUDIENCE = "/app/api/evaluations/{id}/audience";

export type Exception = BodyOf<typeof EXCEPTIONS, "put">[number];
export type Audience = { groups: string[]; studentIds: number[] };

/** The group or the student that an exception is for. */
export type Holder = Pick<Exception, "group" | "studentId">;

export const keyOf = ({ group, studentId }: Holder) =>
  studentId ? `student ${studentId}` : `group ${group?.toLowerCase()}`;

const readExceptions = (id: number) => reply(api.GET(EXCEPTIONS, byId(id)));

export const exceptionsQuery = (id: number) =>
  queryOptions({ queryKey: [...evaluationQuery(id).queryKey, "exceptions"], queryFn: () => readExceptions(id) });

export const audienceQuery = (id: number) =>
  queryOptions({
    queryKey: [...evaluationQuery(id).queryKey, "audience"],
    queryFn: () => reply(api.GET(AUDIENCE, byId(id))),
  });

/** Sets or removes one holder's exception. The list is read anew first, so that a colleague's others stay. */
export async function saveException(id: number, holder: Holder, exception?: Exception) {
  const body: Exception[] = await readExceptions(id);
  const place = body.findIndex((one) => keyOf(one) === keyOf(holder));
  body.splice(place < 0 ? body.length : place, 1, ...(exception ? [exception] : []));
  await reply(api.PUT(EXCEPTIONS, { ...byId(id), body }));
  await refresh(evaluationQuery(id).queryKey);
}

export async function saveAudience(id: number, body: Audience | null) {
  await reply(api.PUT(AUDIENCE, { ...byId(id), body }));
  await refresh(evaluationQuery(id).queryKey);
}

/** The case of a group's name does not count. */
export const isIn = ({ groups }: Student, group: string) =>
  groups.some((own) => own.toLowerCase() === group.toLowerCase());

export const isAmong = (audience: Audience | null, student: Student) =>
  !audience || audience.studentIds.includes(student.id) || audience.groups.some((group) => isIn(student, group));

export const nameOf = ({ group, studentId }: Holder, roster: Student[]) =>
  group ?? roster.find(({ id }) => id === studentId)?.name ?? t`A removed student`;

/** How many it is for, while it is yet to open and is not for everyone. */
export function useAudienceSize({ id, classroomId, state, hasAudience }: Evaluation): number | undefined {
  const enabled = hasAudience && (state === "draft" || state === "scheduled");
  const audience = useQuery({ ...audienceQuery(id), enabled }).data;
  const roster = useQuery({ ...rosterQuery(classroomId ?? 0), enabled }).data;
  return enabled && audience ? roster?.filter((student) => isAmong(audience, student)).length : undefined;
}
