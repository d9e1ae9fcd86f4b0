import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { accountChanges } from "./accounts.ts";
import { PLATFORM_ACTIONS } from "./platforms.ts";
import { TEACHING_ACTIONS } from "./teaching.ts";
import { type Payload, questions, quoted, type Wording } from "./wording.ts";

type Entry = Pick<Schemas["AuditEntry"], "action" | "payload" | "personName">;

export const CREDENTIAL_NAMES: Record<Schemas["CredentialKind"], string> = {
  browser: t`Browser`,
  token: t`Token`,
  connection: t`Assistant`,
  mcp_auth_token: "MCP_AUTH_TOKEN",
  command: t`Command line`,
  stdio: t`Local assistant`,
  open: t`Open mode`,
  help: t`Help assistant`,
  anonymous: t`No sign-in`,
};

const SIGN_IN_METHODS: Record<string, string> = {
  password: " with a password",
  link: " with a one-time link",
  single_sign_on: " by single sign-on",
};

const REVOCATION_REASONS: Record<string, string> = {
  client_asked: ", at its own request",
  code_refused: ", because it sent a wrong proof with its code",
  code_replayed: ", because its code was used twice",
  refresh_token_reused: ", because an old refresh token was used again",
};

const LINK_PURPOSES: Record<string, string> = {
  setup: t`Made the set-up link`,
  reset: t`Asked for a password reset`,
};

const JOB_NAMES: Record<string, string> = {
  mail_link: "an email with a sign-in link",
  mail_invitation: "an email with a classroom invitation",
  statistics: "an update of question statistics",
  fit_schedule: "the fitting of a practice schedule",
  erasure: "the rest of an erasure",
  lms_plan_grades: "a check of grades for an LMS",
  lms_send_grades: "the sending of grades to an LMS",
  housekeeping: "the hourly clean-up",
  retention: "the deletion of old attempts and audit entries",
};

const jobName = ({ kind }: Payload) => JOB_NAMES[String(kind)] ?? `the job ${quoted(kind)}`;

function organising({ quiz, count, category, categoryBefore }: Payload): string {
  if (count !== undefined)
    return t`Moved, tagged or marked ${{ count: questions(count) }} of ${{ quiz: quoted(quiz) }}`;
  if (!quiz) return t`Changed the categories of a quiz`;
  if (!categoryBefore) return t`Made the category ${{ category: quoted(category) }} in ${{ quiz: quoted(quiz) }}`;
  if (!category)
    return t`Deleted the category ${{ categoryBefore: quoted(categoryBefore) }} of ${{ quiz: quoted(quiz) }}`;
  return t`Changed the category ${{ categoryBefore: quoted(categoryBefore) }} of ${{ quiz: quoted(quiz) }} to ${{ category: quoted(category) }}`;
}

function restoring({ quiz, restored, category, draftOf }: Payload): string {
  if (category)
    return t`Restored the category ${{ category: quoted(category) }} of ${{ quiz: quoted(quiz) }} from the trash`;
  if (draftOf) return t`Restored a draft of ${{ quiz: quoted(quiz) }} from the trash`;
  return t`Restored ${{ restored: questions(restored) }} of ${{ quiz: quoted(quiz) }} from the trash`;
}

function retention({ attemptDays, auditDays }: Payload): string {
  const attempts = attemptDays
    ? t`Set attempts to be kept for ${attemptDays} days`
    : t`Set attempts to be kept for good`;
  const entries = auditDays ? t`Audit entries are kept for ${auditDays} days` : t`Audit entries are kept for good`;
  return `${attempts}. ${entries}`;
}

export const ACTIONS: Record<Entry["action"], Wording> = {
  "api_token.create": {
    label: t`Token made`,
    tell: (p) => t`Made the token ${{ name: quoted(p.name) }}, with scope ${{ scope: p.scope }}`,
  },
  "api_token.revoke": { label: t`Token revoked`, tell: (p) => t`Revoked the token ${{ name: quoted(p.name) }}` },
  "connection.create": {
    label: t`Assistant connected`,
    tell: (p) => t`Connected ${{ client: quoted(p.client) }}, with scope ${{ scope: p.scope }}`,
  },
  "connection.revoke": {
    label: t`Assistant disconnected`,
    tell: (p) =>
      t`Disconnected ${{ client: quoted(p.client) }}${{ value: REVOCATION_REASONS[String(p.reason)] ?? "" }}`,
  },
  "connection.revoke_token": {
    label: t`Access token given up`,
    tell: (p) => t`Revoked an access token of ${{ client: quoted(p.client) }}, at its own request`,
  },
  "user.refuse_connection": {
    label: t`Assistant denied`,
    tell: (p) => t`Denied access to ${{ client: quoted(p.client) }}`,
  },
  "pool.create": { label: t`Quiz made`, tell: (p) => t`Made the quiz ${{ quiz: quoted(p.quiz) }}` },
  "pool.rename": {
    label: t`Quiz renamed`,
    tell: (p) => t`Renamed the quiz ${{ nameBefore: quoted(p.nameBefore) }} to ${{ name: quoted(p.name) }}`,
  },
  "pool.share": {
    label: t`Quiz shared`,
    tell: (p) => t`Shared ${{ quiz: quoted(p.quiz) }} with ${{ person: p.person }}, as ${{ role: p.role }}`,
  },
  "pool.unshare": {
    label: t`Sharing ended`,
    tell: (p) => t`Stopped sharing ${{ quiz: quoted(p.quiz) }} with ${{ person: p.person }}`,
  },
  "pool.organise": { label: t`Quiz organised`, tell: organising },
  "pool.add_image": {
    label: t`Picture or sound added`,
    tell: (p) => t`Added a picture or a sound to ${{ quiz: quoted(p.quiz) }}`,
  },
  "pool.delete": { label: t`Quiz deleted`, tell: (p) => t`Moved the quiz ${{ quiz: quoted(p.quiz) }} to the trash` },
  "pool.delete_questions": {
    label: t`Questions deleted`,
    tell: (p) => t`Moved ${{ count: questions(p.count) }} of ${{ quiz: quoted(p.quiz) }} to the trash`,
  },
  "pool.import": {
    label: t`Questions imported`,
    tell: (p) => t`Imported ${{ imported: questions(p.imported) }} into ${{ quiz: quoted(p.quiz) }}`,
  },
  "pool.replace": {
    label: t`Questions replaced`,
    tell: (p) => t`Replaced the content of ${{ quiz: quoted(p.quiz) }} with ${{ imported: questions(p.imported) }}`,
  },
  "pool.clear_marks": {
    label: t`Marks cleared`,
    tell: (p) =>
      t`Cleared the mark ${{ mark: quoted(p.mark) }} from ${{ count: questions(p.count) }} of ${{ quiz: quoted(p.quiz) }}`,
  },
  "question.create": { label: t`Question added`, tell: (p) => t`Added a question to ${{ quiz: quoted(p.quiz) }}` },
  "question.update": { label: t`Question changed`, tell: (p) => t`Changed a question of ${{ quiz: quoted(p.quiz) }}` },
  "question.delete": {
    label: t`Question deleted`,
    tell: (p) => t`Moved a question of ${{ quiz: quoted(p.quiz) }} to the trash`,
  },
  "question.mark": {
    label: t`Question marked`,
    tell: (p) => t`Changed the marks on a question of ${{ quiz: quoted(p.quiz) }}`,
  },
  "pool.plan": {
    label: t`Study plan set`,
    tell: (p) => `Set the study plan of ${quoted(p.quiz)}${p.examDate ? `, for an exam on ${p.examDate}` : ""}`,
  },
  "pool.undo_load": { label: t`Load undone`, tell: (p) => t`Undid a load of ${{ quiz: quoted(p.quiz) }}` },
  "question.note": {
    label: t`Note written`,
    tell: (p) => t`Wrote a private note on a question of ${{ quiz: quoted(p.quiz) }}`,
  },
  "question.regrade": {
    label: t`Practice regraded`,
    tell: (p) => t`Regraded past answers to a question of ${{ quiz: quoted(p.quiz) }}`,
  },
  "run.undo": { label: t`Answer undone`, tell: (p) => t`Undid an answer in ${{ quiz: quoted(p.quiz) }}` },
  "run.hint": { label: t`Hint taken`, tell: (p) => t`Took a hint in ${{ quiz: quoted(p.quiz) }}` },
  "run.correct": { label: t`Answer corrected`, tell: (p) => t`Corrected an answer in ${{ quiz: quoted(p.quiz) }}` },
  "run.start": {
    label: t`Run started`,
    tell: (p) => t`Started a run of ${{ count: questions(p.count) }} in ${{ quiz: quoted(p.quiz) }}`,
  },
  "run.answer": {
    label: t`Question answered`,
    tell: (p) => t`Answered question ${{ position: p.position }} of a run in ${{ quiz: quoted(p.quiz) }}`,
  },
  "run.finish": { label: t`Run finished`, tell: (p) => t`Finished a run in ${{ quiz: quoted(p.quiz) }}` },
  "run.discard": { label: t`Run discarded`, tell: (p) => t`Discarded a run in ${{ quiz: quoted(p.quiz) }}` },
  "score.record": {
    label: t`Score recorded`,
    tell: (p) => t`Recorded ${{ score: p.score }} out of ${{ total: p.total }} in ${{ quiz: quoted(p.quiz) }}`,
  },
  "trash.restore": {
    label: t`Restored from the trash`,
    tell: restoring,
  },
  "user.purge_trash": {
    label: t`Trash emptied`,
    tell: (p) =>
      t`Emptied the trash of ${plural({ purged: Number(p.purged) }, { one: "# entry", other: "# entries" })}`,
  },
  "user.export": {
    label: t`Data downloaded`,
    tell: (p) => t`Downloaded the data of ${{ person: p.person }}`,
  },
  "user.set_retention": { label: t`Retention set`, tell: retention },
  "user.migrate_quizzes": {
    label: t`Moved from quiz-prep`,
    tell: (p) =>
      t`Copied ${plural({ quizzes: Number(p.quizzes) }, { one: "# quiz", other: "# quizzes" })} from quiz-prep`,
  },
  "user.create": {
    label: t`Account added`,
    tell: (p) => t`Added ${{ person: p.person }}, with role ${{ role: p.role }}`,
  },
  "user.update": { label: t`Account changed`, tell: accountChanges },
  "user.erase": { label: t`Account erased`, tell: () => t`Erased an account` },
  "user.sign_in": {
    label: t`Signed in`,
    tell: (p) => t`Signed in${{ value: SIGN_IN_METHODS[String(p.method)] ?? "" }}`,
  },
  "user.sign_out": { label: t`Signed out`, tell: () => t`Signed out` },
  "user.set_password": { label: t`Password set`, tell: () => t`Set a new password` },
  "user.create_link": {
    label: t`Sign-in link made`,
    tell: (p) => LINK_PURPOSES[String(p.purpose)] ?? t`Made a sign-in link for ${{ person: p.person }}`,
  },
  "user.recover": {
    label: t`Account recovered`,
    tell: (p) =>
      p.emailVerified
        ? t`Reset the password by a link, which ended the account’s sign-ins, tokens and connections`
        : t`Used a link to an unverified account, which ended every other way into it`,
  },
  "user.link_lms": {
    label: "LMS account linked",
    tell: (p) => t`Linked their account in ${{ platform: quoted(p.platform) }}`,
  },
  "user.unlink_lms": {
    label: "LMS link removed",
    tell: (p) => t`Removed the link to their account in ${{ platform: quoted(p.platform) }}`,
  },
  "user.attach_sign_on": {
    label: t`Single sign-on attached`,
    tell: (p) => t`Attached an identity from ${{ issuer: p.issuer }} to their account`,
  },
  "user.detach_sign_on": {
    label: t`Single sign-on removed`,
    tell: (p) => t`Removed the identity from ${{ issuer: p.issuer }} from their account`,
  },
  "user.pass_to_verified": {
    label: t`Account passed on`,
    tell: (p) => t`Verified the address of ${{ person: p.person }}, which ended every earlier way into its account`,
  },
  "user.start_super_powers": { label: t`Super Powers started`, tell: () => t`Started Super Powers` },
  "user.end_super_powers": { label: t`Super Powers ended`, tell: () => t`Ended Super Powers` },
  "job.retry": { label: t`Job retried`, tell: (p) => t`Retried ${{ p: jobName(p) }}` },
  "job.dismiss": { label: t`Job dismissed`, tell: (p) => t`Dismissed ${{ p: jobName(p) }}, which had failed` },
  "user.retry_jobs": {
    label: t`All jobs retried`,
    tell: (p) => t`Retried ${plural({ count: Number(p.count) }, { one: "# job", other: "# jobs" })} with failures`,
  },
  ...PLATFORM_ACTIONS,
  ...TEACHING_ACTIONS,
};

/** A tab that was open across an upgrade can meet an action that it has no words for. */
export const sentence = ({ action, payload, personName }: Entry) =>
  ACTIONS[action]?.tell({ ...payload, person: payload.email ?? personName ?? "an erased account" }) ?? action;
