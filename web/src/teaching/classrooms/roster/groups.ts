import { api, type BodyOf, byId } from "../../../platform/api/client.ts";
import { locale } from "../../../platform/language/locale.ts";
import { changed } from "../../courses/courses.ts";
import type { Student } from "./students.ts";

export interface Group {
  name: string;
  members: Student[];
}

const GROUPS = "/app/api/classrooms/{id}/groups";

/** By name, with Lab 2 before Lab 10. */
export function groupsOf(students: Student[]): Group[] {
  const groups = new Map<string, Group>();
  for (const student of students) {
    for (const name of student.groups) {
      const group = groups.get(name) ?? { name, members: [] };
      group.members.push(student);
      groups.set(name, group);
    }
  }
  return [...groups.values()].sort((one, other) => one.name.localeCompare(other.name, locale, { numeric: true }));
}

export const changeGroup = (id: number, body: BodyOf<typeof GROUPS, "post">) =>
  changed(api.POST(GROUPS, { ...byId(id), body }));
