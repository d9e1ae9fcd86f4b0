import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { type Pool, poolKey, questionAddress } from "./pools.ts";
import { PoolStatistics } from "./statistics/PoolStatistics.tsx";

interface Kind {
  title: string;
  advice: string;
  /** Each flaw's own message would only say the title again. */
  isAlike?: boolean;
}

const KINDS: Record<Schemas["FlawKind"], Kind> = {
  likely_wrong_key: {
    title: t`The key may be wrong`,
    advice: t`If it is, put it right, and then regrade the evaluations that used it.`,
  },
  missing_picture: { title: t`Missing pictures or sounds`, advice: t`Paste each one into its question again.` },
  broken_formula: {
    title: t`Formulas that cannot be drawn`,
    advice: t`Learners see the TeX as it was typed. Correct it.`,
  },
  repeated_choice: { title: t`Repeated choices`, advice: t`Remove or reword one of the two.` },
  near_duplicate: { title: t`Near duplicates`, advice: t`Keep the better one, or make them ask different things.` },
  longest_key: {
    title: t`The right choice is much the longest`,
    advice: t`That gives it away. Shorten it, or give the wrong choices as much detail.`,
    isAlike: true,
  },
  bunched_keys: { title: t`Keys bunched on one position`, advice: t`Spread the right choices over all positions.` },
  missing_explanation: {
    title: t`No explanation`,
    advice: t`Tell the learner why the key is right.`,
    isAlike: true,
  },
};

export function PoolReview({ pool }: { pool: Pool }) {
  return (
    <>
      <Findings pool={pool} />
      <PoolStatistics poolId={pool.id} />
    </>
  );
}

function Findings({ pool }: { pool: Pool }) {
  const review = useQuery({
    queryKey: poolKey(pool.id, "review"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/review", byId(pool.id))),
  });
  return (
    <Loaded query={review}>
      {({ reviewed, findings }) =>
        findings.length === 0 ? (
          <Card>
            <EmptyState
              icon="check"
              title={reviewed === 0 ? t({ message: "Nothing to review yet", context: "for flaws" }) : t`No flaws found`}
            >
              {t`The review looks through the published questions for missing pictures, broken formulas, repeated choices, near duplicates, keys that can be guessed and missing explanations.`}
            </EmptyState>
          </Card>
        ) : (
          <>
            <p className="muted small">
              {plural(
                { count: reviewed },
                {
                  one: "The flaws in # published question, the gravest first.",
                  other: "The flaws in # published questions, the gravest first.",
                },
              )}
            </p>
            {findings.map((finding) => (
              <Finding key={finding.kind} pool={pool} finding={finding} />
            ))}
          </>
        )
      }
    </Loaded>
  );
}

function Finding({ pool, finding: { kind, count: found, flaws } }: { pool: Pool; finding: Schemas["Finding"] }) {
  const { title, advice, isAlike } = KINDS[kind];
  const row = ({ questionId, excerpt, format, otherId, message }: Schemas["Flaw"]) => (
    <li key={`${questionId} ${otherId}`} className="stack tight small">
      <p>
        {questionId ? (
          <Link href={questionAddress(pool.id, questionId)}>
            <Excerpt of={{ excerpt: excerpt ?? "", format }} />
          </Link>
        ) : (
          message
        )}
      </p>
      {questionId && !isAlike && (
        <p className="muted">
          {message} {otherId && <Link href={questionAddress(pool.id, otherId)}>{t`Open that one`}</Link>}
        </p>
      )}
    </li>
  );
  const badge = flaws[0]?.questionId && (
    <Badge tone="warning">{plural({ count: found }, { one: "# question", other: "# questions" })}</Badge>
  );
  return (
    <Card title={title} description={advice} action={badge}>
      <ShowMore items={flaws}>
        {(shown) => (
          <>
            <List>{shown.map(row)}</List>
            {shown.length === flaws.length && found > flaws.length && (
              <p className="muted small">
                {plural(
                  { count: flaws.length },
                  {
                    one: "This is the first. Mend it to see the next.",
                    other: "These are the first #. Mend them to see the next.",
                  },
                )}
              </p>
            )}
          </>
        )}
      </ShowMore>
    </Card>
  );
}
