import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, type BodyOf, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { serverNow } from "../../../platform/api/clock.ts";
import { saveFile } from "../../../platform/api/download.ts";
import { changed } from "../../courses/courses.ts";
import { classroomKey } from "../classrooms.ts";

export type Student = Schemas["Student"];
export type RemovedStudent = Schemas["RemovedStudent"];
export type Invitation = Schemas["Invitation"];
type Line = BodyOf<typeof STUDENT, "put">;

/** Students join while their teacher watches. */
const REFRESH_MS = 10_000;
/** A letter usually goes out, or fails, within moments. */
const REFRESH_WHILE_SENDING_MS = 2000;

const STUDENT = "/app/api/classrooms/{id}/students/{studentId}";
const at = (id: number, { id: studentId }: { id: number }) => ({ params: { path: { id, studentId } } });

export const rosterQuery = (id: number) =>
  queryOptions({
    queryKey: classroomKey(id, "roster"),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/roster", byId(id))),
    refetchInterval: ({ state }) =>
      state.data?.some(({ unsentEmail }) => unsentEmail === "waiting") ? REFRESH_WHILE_SENDING_MS : REFRESH_MS,
  });

export const isInvited = ({ invitationExpiresAt: until }: Student) => until !== null && Date.parse(until) > serverNow();

export const addStudent = (id: number, body: Line) =>
  changed(api.POST("/app/api/classrooms/{id}/students", { ...byId(id), body }));

export const changeStudent = (id: number, student: Student, body: Line) =>
  changed(api.PUT(STUDENT, { ...at(id, student), body }));

export const removeStudent = (id: number, student: Student) => changed(api.DELETE(STUDENT, at(id, student)));

export const restoreStudent = (id: number, student: RemovedStudent) =>
  changed(api.POST(`${STUDENT}/restore`, { ...at(id, student), body: { removal: student.removal } })).then(
    ({ name }) => t`${name} is back.`,
  );

export const makeSignInLink = (id: number, student: Student) =>
  reply(api.POST(`${STUDENT}/sign-in-link`, at(id, student)));

export const freeLine = (id: number, student: Student) => changed(api.DELETE(`${STUDENT}/claim`, at(id, student)));

const inviting = (id: number, students: Student[], send: boolean) => ({
  ...byId(id),
  body: { studentIds: students.map(({ id }) => id), send },
});

export const invite = (id: number, students: Student[], send: boolean) =>
  changed(api.POST("/app/api/classrooms/{id}/invitations", inviting(id, students, send)));

export async function downloadInvitations(id: number, students: Student[]) {
  const options = { ...inviting(id, students, false), parseAs: "blob" as const };
  saveFile(
    await changed(api.POST("/app/api/classrooms/{id}/invitations.csv", options)),
    `${t({ message: "invitations", context: "file name" })}.csv`,
  );
}
