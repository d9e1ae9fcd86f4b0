import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Link } from "wouter";
import type { Pool } from "../../bank/pools/pools.ts";
import type { Schemas } from "../../platform/api/client.ts";
import { percent } from "../../platform/language/format.ts";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { examIn, TrackBadge } from "./Outlook.tsx";
import { aboutMinutes, inWords, nothingLeft, progressAddress, runAddress, sizeOf, useStart } from "./practice.ts";

type Entry = Schemas["Agenda"] & { pool: Pool };

/** The quizzes that ask for something, the nearest exam first. */
export function pressing(agenda: Schemas["Agenda"][], pools: Pool[]): Entry[] {
  const date = ({ examDate }: Entry) => examDate ?? "9999";
  return agenda
    .filter(({ today, examDate, unfinishedRunId }) => sizeOf(today) > 0 || examDate || unfinishedRunId)
    .flatMap((entry) => pools.filter(({ id }) => id === entry.poolId).map((pool) => ({ ...entry, pool })))
    .sort((a, b) => date(a).localeCompare(date(b)));
}

/** With `isSecondary`, something else on the page comes first. */
export function Agenda({ entries, isSecondary }: { entries: Entry[]; isSecondary: boolean }) {
  const first = entries.find(({ today, unfinishedRunId }) => sizeOf(today) > 0 || unfinishedRunId);
  if (entries.length === 0) return null;
  return (
    <Card title={t`Today`}>
      <List>
        {entries.map((entry) => (
          <AgendaRow
            key={entry.poolId}
            entry={entry}
            variant={entry === first && !isSecondary ? "primary" : "secondary"}
          />
        ))}
      </List>
    </Card>
  );
}

function AgendaRow({ entry, variant }: { entry: Entry; variant: "primary" | "secondary" }) {
  const { pool, today, exam, minutesLeft, unfinishedRunId } = entry;
  const start = useStart();
  const { name } = pool;
  const actions = (
    <>
      {unfinishedRunId && (
        <LinkButton variant={variant} href={runAddress(unfinishedRunId)}>
          <Trans>
            Continue your run<span className="visually-hidden"> in {name}</span>
          </Trans>
        </LinkButton>
      )}
      {sizeOf(today) > 0 && (
        <Button
          variant={unfinishedRunId ? "secondary" : variant}
          busy={start.isPending}
          onClick={() => start.mutate({ poolId: pool.id, mode: "due" })}
        >
          <Trans>
            Start today’s work<span className="visually-hidden"> in {name}</span>
          </Trans>
        </Button>
      )}
    </>
  );
  return (
    <Row title={name} badges={exam && <TrackBadge exam={exam} />} actions={actions}>
      <span>{inWords(today) || nothingLeft(entry)}</span>
      {minutesLeft > 0 && <span>{aboutMinutes(minutesLeft)}</span>}
      {exam && <span>{t`${{ examIn: examIn(exam) }}: ${{ percent: percent(exam.predicted) }} predicted`}</span>}
      <Link href={progressAddress(pool.id)}>
        <Trans>
          Progress<span className="visually-hidden"> in {name}</span>
        </Trans>
      </Link>
    </Row>
  );
}
