import { t } from "@lingui/core/macro";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { poolKey } from "../../bank/pools/pools.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { number, percent } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { type Column, Table } from "../../platform/ui/Table.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { MODE_NAMES, type Progress, practiceAddress, runAddress } from "./practice.ts";
import { timeTaken } from "./run/run.ts";

const PAGE_SIZE = 50;

const COLUMNS: Column<Schemas["RunSummary"]>[] = [
  {
    title: t`Started`,
    cell: ({ id, startedAt }) => (
      <Link href={runAddress(id)}>
        <Time at={startedAt} exact />
      </Link>
    ),
  },
  {
    title: t`Kind`,
    cell: ({ mode, feedback }) => (feedback === "end" ? t`${{ mode: MODE_NAMES[mode] }}, mock exam` : MODE_NAMES[mode]),
  },
  {
    title: t`Score`,
    cell: ({ finishedAt, answered, right, total, percent: score }) =>
      finishedAt ? (
        <>
          <strong>{percent(score ?? 0)}</strong>{" "}
          <span className="muted">({t`${{ count: number(right ?? 0) }} of ${{ total: number(total) }}`})</span>
        </>
      ) : (
        <Badge tone="accent">{t`Unfinished: ${{ answered: number(answered) }} of ${{ total: number(total) }}`}</Badge>
      ),
  },
  { title: t({ message: "Time", context: "how long it took" }), cell: (run) => timeTaken(run) ?? "–" },
];

export function History({ progress: { poolId } }: { progress: Progress }) {
  const runs = useInfiniteQuery({
    queryKey: poolKey(poolId, "runs"),
    queryFn: ({ pageParam: before }) =>
      reply(api.GET("/app/api/pools/{id}/runs", { params: { path: { id: poolId }, query: { before } } })),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => (page.length === PAGE_SIZE ? page.at(-1)?.id : undefined),
    select: ({ pages }) => pages.flat(),
    gcTime: 0,
  });
  const start = (
    <LinkButton variant="primary" href={practiceAddress(poolId)}>
      {t`Start a run`}
    </LinkButton>
  );
  return (
    <Card>
      <Loaded query={runs}>
        {(rows) =>
          rows.length > 0 ? (
            <Table label={t`Runs`} columns={COLUMNS} rows={rows} keyOf={({ id }) => id} />
          ) : (
            <EmptyState icon="clock" title={t`No runs yet`} action={start}>
              {t`Each run shows here, whether you took it in the browser, in a terminal or with an assistant.`}
            </EmptyState>
          )
        }
      </Loaded>
      {runs.hasNextPage && (
        <Button busy={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
          {runs.isFetchNextPageError ? t`Older runs did not load. Try again` : t`Show older`}
        </Button>
      )}
    </Card>
  );
}
