import { t } from "@lingui/core/macro";
import { extraTimeText } from "../extraTime.ts";
import type { Student } from "./students.ts";

export type Details = Pick<Student, "studentNumber" | "groups" | "extraTime">;

/** The columns that a table of students has only if someone has something in them. */
export const DETAILS: { title: string; cell(student: Details): string }[] = [
  { title: t({ message: "Number", context: "student number" }), cell: ({ studentNumber }) => studentNumber ?? "" },
  { title: t`Groups`, cell: ({ groups }) => groups.join(", ") },
  { title: t`Extra time`, cell: ({ extraTime }) => (extraTime > 0 ? extraTimeText(extraTime) : "") },
];
