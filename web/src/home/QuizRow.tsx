import { Link } from "wouter";
import { useMe } from "../account/session.ts";
import { POOL_ROLE_NAMES, type Pool, poolAddress } from "../pools/pools.ts";
import { practiceAddress } from "../practice/practice.ts";
import { count } from "../text/count.ts";
import { Badge } from "../ui/Badge.tsx";
import { LinkButton } from "../ui/Button.tsx";
import { Row } from "../ui/List.tsx";

export function QuizRow({ pool }: { pool: Pool }) {
  const isOwn = pool.ownerId === useMe().id;
  return (
    <Row
      title={<Link href={poolAddress(pool.id)}>{pool.name}</Link>}
      badges={isOwn ? pool.isShared && <Badge>Shared</Badge> : <Badge>{POOL_ROLE_NAMES[pool.role]}</Badge>}
      actions={
        pool.questionCount > 0 && (
          <LinkButton small icon="play" href={practiceAddress(pool.id)}>
            Practise<span className="visually-hidden"> {pool.name}</span>
          </LinkButton>
        )
      }
    >
      <span>{count(pool.questionCount, "question")}</span>
      {isOwn ? <code>{pool.slug}</code> : <span>By {pool.ownerName}</span>}
    </Row>
  );
}
