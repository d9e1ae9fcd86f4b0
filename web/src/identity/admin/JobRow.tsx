import { count } from "../../platform/text/count.ts";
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
      <ActionButton small aria-label={`Retry: ${title}`} action={onRetry}>
        Retry
      </ActionButton>
      {state === "failed" && (
        <Button small aria-label={`Dismiss: ${title}`} onClick={onDismiss}>
          Dismiss
        </Button>
      )}
    </>
  );
  return (
    <Row title={title} badges={<State job={job} />} actions={failures > 0 && actions}>
      {state === "failed" && <span>It is not tried again unless you retry it.</span>}
      {state === "waiting" && runAt && (
        <span>
          {isRoutine(job) ? "Next run" : "Next try"}: <Time at={runAt} exact />
        </span>
      )}
      {failures > 0 && <span>{count(failures, "failure")}</span>}
      {lastError && <span className="job-error">Last error: {lastError}</span>}
    </Row>
  );
}

function State({ job }: { job: Job }) {
  if (job.state === "failed") return <Badge tone="danger">Failed</Badge>;
  if (job.state === "running") return <Badge tone="accent">Running</Badge>;
  if (job.failures > 0) return <Badge tone="warning">Failing</Badge>;
  return <Badge>{isRoutine(job) ? "Scheduled" : "Waiting"}</Badge>;
}
