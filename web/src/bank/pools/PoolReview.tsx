import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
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
    title: "The key may be wrong",
    advice: "If it is, put it right, and then regrade the evaluations that used it.",
  },
  missing_picture: { title: "Missing pictures or sounds", advice: "Paste each one into its question again." },
  broken_formula: {
    title: "Formulas that cannot be drawn",
    advice: "Learners see the TeX as it was typed. Correct it.",
  },
  repeated_choice: { title: "Repeated choices", advice: "Remove or reword one of the two." },
  near_duplicate: { title: "Near duplicates", advice: "Keep the better one, or make them ask different things." },
  longest_key: {
    title: "The right choice is much the longest",
    advice: "That gives it away. Shorten it, or give the wrong choices as much detail.",
    isAlike: true,
  },
  bunched_keys: { title: "Keys bunched on one position", advice: "Spread the right choices over all positions." },
  missing_explanation: {
    title: "No explanation",
    advice: "Tell the learner why the key is right.",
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
            <EmptyState icon="check" title={reviewed === 0 ? "Nothing to review yet" : "No flaws found"}>
              The review looks through the published questions for missing pictures, broken formulas, repeated choices,
              near duplicates, keys that can be guessed and missing explanations.
            </EmptyState>
          </Card>
        ) : (
          <>
            <p className="muted small">The flaws in {count(reviewed, "published question")}, the gravest first.</p>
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
          {message} {otherId && <Link href={questionAddress(pool.id, otherId)}>Open that one</Link>}
        </p>
      )}
    </li>
  );
  const badge = flaws[0]?.questionId && <Badge tone="warning">{count(found, "question")}</Badge>;
  return (
    <Card title={title} description={advice} action={badge}>
      <ShowMore items={flaws}>
        {(shown) => (
          <>
            <List>{shown.map(row)}</List>
            {shown.length === flaws.length && found > flaws.length && (
              <p className="muted small">These are the first {flaws.length}. Mend them to see the next.</p>
            )}
          </>
        )}
      </ShowMore>
    </Card>
  );
}
