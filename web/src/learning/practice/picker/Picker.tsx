import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { poolAddress } from "../../../bank/pools/pools.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { agendaQuery, type Progress, runAddress } from "../practice.ts";
import { MarksCard } from "./MarksCard.tsx";
import { OftenMissed } from "./OftenMissed.tsx";
import { RunForm } from "./RunForm.tsx";

export function Picker({ progress }: { progress: Progress }) {
  const { poolId, questions, disabled } = progress;
  const unfinished = useQuery(agendaQuery).data?.find((entry) => entry.poolId === poolId)?.unfinishedRunId;
  if (questions + disabled === 0) {
    const action = <LinkButton href={poolAddress(poolId)}>{t`Go to the questions`}</LinkButton>;
    return (
      <Card>
        <EmptyState icon="cards" title={t`Nothing to practise yet`} action={action}>
          {t`Practice draws on the quiz’s published questions, and it has none.`}
        </EmptyState>
      </Card>
    );
  }
  return (
    <>
      {unfinished && (
        <Notice tone="accent">
          <Trans>
            Your last run is not finished. <Link href={runAddress(unfinished)}>Continue it</Link>
          </Trans>
        </Notice>
      )}
      <Card>
        <RunForm progress={progress} />
      </Card>
      <OftenMissed poolId={poolId} />
      <MarksCard progress={progress} />
    </>
  );
}
