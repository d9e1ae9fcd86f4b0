import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { POOL_ROLE_NAMES, type Pool, poolAddress } from "../../bank/pools/pools.ts";
import { useMe } from "../../identity/account/session.ts";
import { agendaQuery, practiceAddress, progressAddress } from "../../learning/practice/practice.ts";
import { number, percent } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Row } from "../../platform/ui/List.tsx";

export function QuizRow({ pool }: { pool: Pool }) {
  const isOwn = pool.ownerId === useMe().id;
  // The page has just read it, before it drew the rows.
  const { data: agenda } = useQuery({ ...agendaQuery, refetchOnMount: false, retryOnMount: false });
  const mastery = agenda?.find(({ poolId }) => poolId === pool.id)?.mastery;
  return (
    <Row
      title={<Link href={poolAddress(pool.id)}>{pool.name}</Link>}
      badges={isOwn ? pool.isShared && <Badge>{t`Shared`}</Badge> : <Badge>{POOL_ROLE_NAMES[pool.role]}</Badge>}
      actions={
        pool.questionCount > 0 && (
          <LinkButton small icon="play" href={practiceAddress(pool.id)}>
            {t`Practise`}
            <span className="visually-hidden"> {pool.name}</span>
          </LinkButton>
        )
      }
    >
      <span>{plural({ count: pool.questionCount }, { one: "# question", other: "# questions" })}</span>
      {mastery && mastery.seen > 0 && (
        <Link href={progressAddress(pool.id)}>
          {t`You know ${{ percent: percent(mastery.known) }} of the ${{ seen: number(mastery.seen) }} seen`}
        </Link>
      )}
      {isOwn ? <code>{pool.slug}</code> : <span>{t`By ${{ name: pool.ownerName }}`}</span>}
    </Row>
  );
}
