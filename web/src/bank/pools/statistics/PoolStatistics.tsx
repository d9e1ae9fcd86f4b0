import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { type Column, Table } from "../../../platform/ui/Table.tsx";
import { choiceInReadersWords } from "../../questions/mcq/trueOrFalse.ts";
import { poolKey, questionAddress } from "../pools.ts";
import { decimal, inPercent } from "./Figure.tsx";
import { type Figures, FiguresExplained, QuestionFigures } from "./QuestionFigures.tsx";

const SOURCE = t`From released evaluations in which 10 students or more answered.`;

/** Empty for the many quizzes that no exam has used, and those show nothing of it. */
function usePoolStatistics(poolId: number): Figures[] {
  const query = useQuery({
    queryKey: poolKey(poolId, "statistics"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/statistics", byId(poolId))),
  });
  return query.data ?? [];
}

export function PoolStatistics({ poolId }: { poolId: number }) {
  const rows = usePoolStatistics(poolId).toSorted(
    (one, other) => (one.discrimination ?? 1) - (other.discrimination ?? 1),
  );
  if (rows.length === 0) return null;
  const columns: Column<Figures>[] = [
    {
      title: t`Question`,
      cell: (row) => (
        <Link href={questionAddress(poolId, row.questionId)}>
          <Excerpt of={row} />
        </Link>
      ),
    },
    { title: t`Version`, cell: (row) => row.version },
    { title: t`Students`, cell: (row) => number(row.answers) },
    { title: t`Facility`, cell: (row) => inPercent(row.facility) ?? t`Cannot be told` },
    { title: t`Discrimination`, cell: (row) => decimal(row.discrimination) ?? t`Cannot be told` },
  ];
  const description = (
    <>
      {SOURCE} <FiguresExplained /> {t`The lowest discrimination comes first.`}
    </>
  );
  return (
    <Card title={t`How the questions did`} description={description}>
      <div className="pool-statistics stack">
        <ShowMore items={rows} first={20}>
          {(shown) => (
            <Table
              label={t`Statistics`}
              columns={columns}
              rows={shown}
              keyOf={(row) => `${row.questionId} ${row.version}`}
            />
          )}
        </ShowMore>
      </div>
    </Card>
  );
}

export function QuestionStatistics({ question }: { question: { poolId: number; id: number; version: number | null } }) {
  const versions = usePoolStatistics(question.poolId).filter(({ questionId }) => questionId === question.id);
  if (versions.length === 0) return null;
  const description = (
    <>
      {SOURCE} <FiguresExplained />
    </>
  );
  return (
    <Card title={t`How it did`} description={description}>
      {versions.toReversed().map((figures) => (
        <div key={figures.version} className="stack">
          <h3>
            <Trans>Version {{ version: figures.version }}</Trans>
          </h3>
          {figures.likelyKey !== null && figures.version === question.version && (
            <Notice tone="warning">
              <Trans>
                The key may be wrong: most of the stronger students picked “
                <Excerpt
                  of={{ excerpt: choiceInReadersWords(figures.likelyKey, figures.choices), format: figures.format }}
                />
                ”. Changing it here changes no grade until the evaluation is regraded.
              </Trans>
            </Notice>
          )}
          <QuestionFigures figures={figures} />
        </div>
      ))}
    </Card>
  );
}
