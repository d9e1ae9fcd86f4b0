import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { ACCOUNT_ACTIONS } from "./accounts.ts";
import { COURSE_ACTIONS } from "./courses.ts";
import { EVALUATION_ACTIONS } from "./evaluations.ts";
import { JOB_ACTIONS } from "./jobs.ts";
import { PLATFORM_ACTIONS } from "./platforms.ts";
import { QUIZ_ACTIONS } from "./quizzes.ts";
import type { Wording } from "./wording.ts";

type Entry = Pick<Schemas["AuditEntry"], "action" | "payload" | "personName">;

export const CREDENTIAL_NAMES: Record<Schemas["CredentialKind"], string> = {
  browser: t`Browser`,
  token: t`Token`,
  connection: t({ message: "Assistant", context: "program" }),
  mcp_auth_token: "MCP_AUTH_TOKEN",
  command: t`Command line`,
  stdio: t`Local assistant`,
  open: t`Open mode`,
  help: t`Help assistant`,
  anonymous: t`No sign-in`,
};

export const ACTIONS: Record<Entry["action"], Wording> = {
  ...ACCOUNT_ACTIONS,
  ...QUIZ_ACTIONS,
  ...COURSE_ACTIONS,
  ...EVALUATION_ACTIONS,
  ...PLATFORM_ACTIONS,
  ...JOB_ACTIONS,
};

const ERASED = t({
  message: "an erased account",
  comment: "Stands in a sentence wherever a name would. If that needs grammar, write it as a name in brackets.",
});

/** A tab that was open across an upgrade can meet an action that it has no words for. */
export const sentence = ({ action, payload, personName }: Entry) =>
  ACTIONS[action]?.tell({ ...payload, person: String(payload.email ?? personName ?? ERASED) }) ?? action;
