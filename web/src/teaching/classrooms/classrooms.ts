import type { Schemas } from "../../platform/api/client.ts";
import { COURSES_KEY, type Course } from "../courses/courses.ts";

export type Classroom = Schemas["Classroom"];

export interface Place {
  course: Course;
  classroom: Classroom;
}

export const classroomAddress = (id: number) => `/classrooms/${id}`;
export const rosterAddress = (id: number) => `${classroomAddress(id)}/roster`;

export const classroomKey = (id: number, ...part: string[]) => [...COURSES_KEY, "classroom", id, ...part];
