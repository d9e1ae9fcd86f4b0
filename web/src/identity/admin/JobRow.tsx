import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { isRoutine, type Job, titleOf } from "./jobs.ts";
import "./JobRow.css";

interface JobRowProps {
  job: Job;
  onRetry(): Promise<void>;
  onDismiss(): void;
}

export function JobRow({ job, onRetry, onDismiss }: JobRowProps) {
  const { state, runAt, failures, lastError } = job;
  const title = titleOf(job);
  const actions = (
    <>
      <ActionButton small aria-label={t`Retry: ${title}`} action={onRetry}>
        {t`Retry`}
      </ActionButton>
      {state === "failed" && (
        <Button small aria-label={t`Dismiss: ${title}`} onClick={onDismiss}>
          {t({ message: "Dismiss", context: "job" })}
        </Button>
      )}
    </>
  );
  return (
    <Row title={title} badges={<State job={job} />} actions={failures > 0 && actions}>
      {state === "failed" && <span>{t`It is not tried again unless you retry it.`}</span>}
      {state === "waiting" && runAt && (
        <span>
          {isRoutine(job) ? (
            <Trans>
              Next run: <Time at={runAt} exact />
            </Trans>
          ) : (
            <Trans>
              Next try: <Time at={runAt} exact />
            </Trans>
          )}
        </span>
      )}
      {failures > 0 && <span>{plural({ count: failures }, { one: "# failure", other: "# failures" })}</span>}
      {lastError && (
        <span className="job-error">
          <Trans>Last error: {lastError}</Trans>
        </span>
      )}
    </Row>
  );
}

function State({ job }: { job: Job }) {
  if (job.state === "failed") return <Badge tone="danger">{t({ message: "Failed", context: "job" })}</Badge>;
  if (job.state === "running") return <Badge tone="accent">{t({ message: "Running", context: "job" })}</Badge>;
  if (job.failures > 0) return <Badge tone="warning">{t({ message: "Failing", context: "job" })}</Badge>;
  return (
    <Badge>
      {isRoutine(job) ? t({ message: "Scheduled", context: "job" }) : t({ message: "Waiting", context: "job" })}
    </Badge>
  );
}
