import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";

export type Role = Schemas["Role"];

export const ROLE_NAMES: Record<Role, string> = {
  student: t({ message: "Student", context: "role" }),
  teacher: t`Teacher`,
  admin: t`Admin`,
};

/** Open mode acts as an admin, but reaches only quizzes. */
export const teaches = ({ role, credential }: Schemas["Me"]) => role !== "student" && credential !== "open";
