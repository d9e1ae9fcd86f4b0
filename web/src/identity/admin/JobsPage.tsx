import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { AdminPage } from "./AdminPage.tsx";
import { JobRow } from "./JobRow.tsx";
import { dismissJob, isLetter, type Job, jobsQuery, retryAllJobs, retryJob, titleOf } from "./jobs.ts";

const REFRESH_MS = 3000;
/** The server's limit. It counts before it lists, so a shorter list may differ from the counts and still be whole. */
const LISTED = 200;

export default function JobsPage() {
  return (
    <AdminPage>
      <JobsCard />
    </AdminPage>
  );
}

function summaryOf({ failing, failed }: Schemas["JobList"]): string {
  if (failing === 0 && failed === 0) return t`No job is failing.`;
  const ofFailed = plural({ count: failed }, { one: "# job has failed.", other: "# jobs have failed." });
  const ofFailing = plural(
    { count: failing },
    { one: "# job is failing and will be tried again.", other: "# jobs are failing and will be tried again." },
  );
  return [failed > 0 && ofFailed, failing > 0 && ofFailing].filter(Boolean).join(" ");
}

function JobsCard() {
  const list = useQuery({ ...jobsQuery, refetchInterval: REFRESH_MS });
  const heading = useRef<HTMLHeadingElement>(null);
  // Kept here and not in the row, which may leave the list while the question is open.
  const [dismissing, setDismissing] = useState<Job>();
  const hasFailures = list.data && list.data.failing + list.data.failed > 0;

  /** A job that succeeds leaves the list, and takes the focused button with it. */
  async function retry(call: Promise<unknown>, outcome: string) {
    await call;
    heading.current?.focus({ preventScroll: true });
    toast(outcome);
  }

  return (
    <Card
      title={t`Jobs`}
      description={t`The server sends email and cleans up in the background. This list refreshes by itself.`}
      headingRef={heading}
      action={
        hasFailures && (
          <ActionButton action={() => retry(retryAllJobs(), t`Every job that has had a failure is queued again.`)}>
            {t`Retry all`}
          </ActionButton>
        )
      }
    >
      <Loaded query={list}>
        {(all) => (
          <>
            <p role="status">{summaryOf(all)}</p>
            {all.jobs.length < all.waiting + all.failed && all.jobs.length >= LISTED && (
              <p className="muted small">
                {t`Only the first ${{ shown: all.jobs.length }} of ${{ total: number(all.waiting + all.failed) }} jobs are shown, beginning with those that have failed.`}
              </p>
            )}
            <List>
              {all.jobs.map((job) => (
                <JobRow
                  key={job.id}
                  job={job}
                  onRetry={() => retry(retryJob(job), t`“${{ job: titleOf(job) }}” is queued again.`)}
                  onDismiss={() => setDismissing(job)}
                />
              ))}
            </List>
          </>
        )}
      </Loaded>
      {list.isRefetchError && (
        <Notice tone="warning">{t`The list could not be refreshed, so it may be out of date.`}</Notice>
      )}
      {dismissing && <DismissDialog job={dismissing} onClose={() => setDismissing(undefined)} />}
    </Card>
  );
}

function DismissDialog({ job, onClose }: { job: Job; onClose(): void }) {
  const title = titleOf(job);
  const dismiss = () => dismissJob(job).then(() => toast(t`“${title}” is dismissed.`));
  return (
    <FormDialog title={t`Dismiss this job?`} action={t`Dismiss job`} danger onSubmit={dismiss} onClose={onClose}>
      <p>
        <strong>{title}</strong>
      </p>
      <p>
        {isLetter(job)
          ? t`The email will not be sent. This cannot be undone.`
          : t`The job will not be tried again. This cannot be undone.`}
      </p>
    </FormDialog>
  );
}
