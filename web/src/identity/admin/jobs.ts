import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";

export type Job = Schemas["Job"];

export const jobsQuery = queryOptions({
  queryKey: ["jobs"],
  queryFn: () => reply(api.GET("/app/api/admin/jobs")),
});

/** A refusal refreshes the list too, since its usual reason is that the job has ended meanwhile. */
const changed = (call: Promise<unknown>) => call.finally(() => refresh(jobsQuery.queryKey));

export const retryJob = ({ id }: Job) => changed(reply(api.POST("/app/api/admin/jobs/{id}/retry", byId(id))));
export const retryAllJobs = () => changed(reply(api.POST("/app/api/admin/jobs/retry")));
export const dismissJob = ({ id }: Job) => changed(reply(api.DELETE("/app/api/admin/jobs/{id}", byId(id))));

/** A letter has no address once its link or its student is gone. */
export function titleOf({ kind, about }: Job): string {
  switch (kind) {
    case "mail_link":
      return about ? t`Sign-in link to ${about}` : t`Sign-in link that is no longer needed`;
    case "mail_invitation":
      return about ? t`Classroom invitation to ${about}` : t`Classroom invitation that is no longer needed`;
    case "mail_release":
      return about ? t`Emails about the results of “${about}”` : t`Emails about released results`;
    case "mail_result":
      return about ? t`Email about released results to ${about}` : t`Email about results that is no longer needed`;
    case "mail_reply":
      return about ? t`Email about a reply to ${about}` : t`Email about a reply that is no longer needed`;
    case "statistics":
      return t`Update of question statistics`;
    case "fit_schedule":
      return about ? t`Fitting of the practice schedule of ${about}` : t`Fitting of a practice schedule`;
    case "erasure":
      return t`Rest of an erasure`;
    case "lms_roster":
      return about ? t`Reading of the LMS’s roster of “${about}”` : t`Reading of an LMS’s roster`;
    case "lms_plan_grades":
      return about ? t`Check of the grades of ${about} for an LMS` : t`Check of grades for an LMS`;
    case "lms_send_grades":
      return about ? t`Sending of the grades of ${about} to an LMS` : t`Sending of grades to an LMS`;
    case "housekeeping":
      return t`Hourly clean-up`;
    case "retention":
      return t`Hourly deletion of old attempts and audit entries`;
    default:
      return about ? t`Job “${kind}” for ${about}` : t`Job “${kind}”`;
  }
}

export const isLetter = ({ kind }: Job) => kind.startsWith("mail_");

/** Housekeeping is always in the list, waiting for its next hour, and a fit waits for its learner's midnight. */
export const isRoutine = ({ kind, failures }: Job) =>
  ["housekeeping", "retention", "fit_schedule"].includes(kind) && failures === 0;
