import { plural, t } from "@lingui/core/macro";
import { named, type Wording } from "./wording.ts";

const RETRIED: Record<string, string> = {
  mail_link: t`Retried an email with a sign-in link`,
  mail_invitation: t`Retried an email with a classroom invitation`,
  statistics: t`Retried an update of question statistics`,
  fit_schedule: t`Retried the fitting of a practice schedule`,
  erasure: t`Retried the rest of an erasure`,
  lms_plan_grades: t`Retried a check of grades for an LMS`,
  lms_send_grades: t`Retried the sending of grades to an LMS`,
  housekeeping: t`Retried the hourly clean-up`,
  retention: t`Retried the deletion of old attempts and audit entries`,
};

const DISMISSED: Record<string, string> = {
  mail_link: t`Dismissed an email with a sign-in link, which had failed`,
  mail_invitation: t`Dismissed an email with a classroom invitation, which had failed`,
  statistics: t`Dismissed an update of question statistics, which had failed`,
  fit_schedule: t`Dismissed the fitting of a practice schedule, which had failed`,
  erasure: t`Dismissed the rest of an erasure, which had failed`,
  lms_plan_grades: t`Dismissed a check of grades for an LMS, which had failed`,
  lms_send_grades: t`Dismissed the sending of grades to an LMS, which had failed`,
  housekeeping: t`Dismissed the hourly clean-up, which had failed`,
  retention: t`Dismissed the deletion of old attempts and audit entries, which had failed`,
};

export const JOB_ACTIONS = {
  "job.retry": {
    label: t`Job retried`,
    tell: ({ kind }) => RETRIED[String(kind)] ?? t`Retried the job “${{ kind: named(kind) }}”`,
  },
  "job.dismiss": {
    label: t`Job dismissed`,
    tell: ({ kind }) => DISMISSED[String(kind)] ?? t`Dismissed the job “${{ kind: named(kind) }}”, which had failed`,
  },
  "user.retry_jobs": {
    label: t`All jobs retried`,
    tell: (p) => t`Retried ${plural({ count: Number(p.count) }, { one: "# job", other: "# jobs" })} with failures`,
  },
} satisfies Record<string, Wording>;
