import { t } from "@lingui/core/macro";
import { queryOptions, skipToken } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";

export type Course = Schemas["CourseDetail"];
export type StaffRole = Schemas["StaffRole"];

export const STAFF_ROLE_NAMES: Record<StaffRole, string> = {
  grader: t`Grader`,
  assistant: t({ message: "Assistant", context: "staff role" }),
  owner: t`Owner`,
};

/** This only spares people a refusal: the server decides. */
export const isOwner = ({ role }: { role: StaffRole }) => role === "owner";

export const courseAddress = (id: number) => `/courses/${id}`;

/** The key of every query about courses and classrooms starts with this. One change can show in several lists. */
export const COURSES_KEY = ["courses"];

export const coursesQuery = queryOptions({ queryKey: COURSES_KEY, queryFn: () => reply(api.GET("/app/api/courses")) });

export const courseQuery = (id: number | undefined) =>
  queryOptions({
    queryKey: [...COURSES_KEY, id],
    queryFn: id === undefined ? skipToken : () => reply(api.GET("/app/api/courses/{id}", byId(id))),
  });

/** As `reply`, for a call that changes a course or something in it. It resolves once the page shows the change. */
export async function changed<T>(call: Parameters<typeof reply<T>>[0]): Promise<T> {
  const outcome = await reply(call);
  await refresh(COURSES_KEY);
  return outcome;
}
