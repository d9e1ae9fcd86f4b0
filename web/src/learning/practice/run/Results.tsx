import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { useLocation } from "wouter";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { Ring } from "../../../platform/charts/Ring.tsx";
import { type KeyList, KeysHelp } from "../../../platform/keys/KeysHelp.tsx";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { percent } from "../../../platform/language/format.ts";
import { Button, LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { MODE_NAMES, practiceAddress, progressAddress, type RunOptions, useStart } from "../practice.ts";
import { rightOf } from "../tally.ts";
import { Review } from "./Review.tsx";
import { type Run, ranOutOfTime, timeTaken } from "./run.ts";
import { NotCounted } from "./Unsaved.tsx";

const KEYS: KeyList = [
  [["F"], t`Show the wrong answers only, or all`],
  [["R"], t`Retake the mistakes`],
  [["A"], t`Retake all`],
  [["N"], t`Set up a new run`],
  [["P"], t`See your progress`],
];

/** The same questions, asked in the same way. The mistakes are to be learnt, so they have no timer. */
function retakes({ id, poolId, mode, feedback, shuffleChoices, hideCategory, startedAt, deadline }: Run) {
  const same: RunOptions = { retake: id, poolId, feedback, shuffleChoices, hideCategory };
  const timeLimitS = deadline ? Math.round((Date.parse(deadline) - Date.parse(startedAt)) / 1000) : undefined;
  return {
    failed: { ...same, mode: "mistakes" },
    all: { ...same, mode: mode === "ordered" ? mode : "random", timeLimitS },
  } satisfies Record<string, RunOptions>;
}

export function Results({ run }: { run: Run }) {
  const { poolId, total, answered } = run;
  const [, navigate] = useLocation();
  const [failedOnly, setFailedOnly] = useState(false);
  const start = useStart();
  const mistakes = run.mistakes ?? 0;
  const unrated = run.grid.filter(({ outcome }) => outcome === "answered").length;

  const retake = (which: "failed" | "all") => () => start.isPending || start.mutate(retakes(run)[which]);
  const retakeFailed = mistakes > 0 && retake("failed");
  // All of a run of mistakes would be recorded as a score, which it is not.
  const retakeAll = run.mode !== "mistakes" && total > 0 && retake("all");
  useKeys({
    f: () => setFailedOnly(!failedOnly),
    r: retakeFailed,
    a: retakeAll,
    n: () => navigate(practiceAddress(poolId)),
    p: () => navigate(progressAddress(poolId)),
  });

  const lead = (
    <>
      <bdi>{run.poolName}</bdi> · {MODE_NAMES[run.mode]} · <Time at={run.startedAt} exact />
    </>
  );
  return (
    <Page title={t`Results`} lead={lead} action={<KeysHelp keys={KEYS} />}>
      {ranOutOfTime(run) && <Notice tone="warning">{t`The time is up, and the run has ended.`}</Notice>}
      <Card>
        <div className="results">
          <Ring label={t`Score`} value={run.percent ?? 0} tone={run.right === total ? "success" : "accent"} />
          <div className="stack tight">
            <h2>{rightOf(run.right ?? 0, total)}</h2>
            <p className="muted small">
              {t`Time: ${{ duration: timeTaken(run) ?? "" }}`}
              {answered < total && (
                <> · {plural({ count: total - answered }, { one: "# not answered", other: "# not answered" })}</>
              )}
            </p>
            {run.mode === "mistakes" && <p className="muted small">{t`A run of mistakes is not among your scores.`}</p>}
            {unrated > 0 && (
              <p className="small">
                {plural(
                  { count: unrated },
                  {
                    one: "Rate # open answer below to complete the score.",
                    other: "Rate # open answers below to complete the score.",
                  },
                )}
              </p>
            )}
          </div>
        </div>
        <div className="cluster">
          {retakeFailed && (
            <Button variant="primary" busy={start.isPending} onClick={retakeFailed}>
              {plural({ count: mistakes }, { one: "Retake the # mistake", other: "Retake the # mistakes" })}
            </Button>
          )}
          {retakeAll && (
            <Button busy={start.isPending} onClick={retakeAll}>
              {t`Retake all`}
            </Button>
          )}
          <LinkButton variant={retakeFailed ? "secondary" : "primary"} href={practiceAddress(poolId)}>
            {t`New run`}
          </LinkButton>
          <LinkButton href={progressAddress(poolId)}>{t`Progress`}</LinkButton>
        </div>
      </Card>
      {run.categories.length > 0 && (
        <Card title={t`By category`}>
          <div className="columns">
            {run.categories.map(({ category, right, total, percent: score }) => (
              <div key={category ?? ""} className="stack tight">
                <p>
                  <bdi>{category ?? t`No category`}</bdi>
                </p>
                <Bar share={right / total} />
                <p className="muted small">{`${rightOf(right, total)} (${percent(score)})`}</p>
              </div>
            ))}
          </div>
        </Card>
      )}
      <NotCounted run={run} />
      <Checkbox label={t`Wrong answers only`} checked={failedOnly} onChange={setFailedOnly} />
      <Review run={run} failedOnly={failedOnly} />
    </Page>
  );
}
