import type { Schemas } from "../api/client.ts";

export type Role = Schemas["Role"];

export const ROLE_NAMES: Record<Role, string> = { student: "Student", teacher: "Teacher", admin: "Admin" };
