import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { Link } from "wouter";
import { poolAddress, poolsQuery } from "../../bank/pools/pools.ts";
import { useMe } from "../../identity/account/session.ts";
import type { Schemas } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { type Course, isOwner } from "./courses.ts";
import { LINK_MODE_NAMES, LinkPoolDialog, linkPool } from "./LinkPoolDialog.tsx";
import { Undos } from "./Undos.tsx";
import { UnlinkButton } from "./UnlinkButton.tsx";

type LinkedPool = Schemas["LinkedPool"];

export function LinkedPools({ course }: { course: Course }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const focusHeading = () => heading.current?.focus();
  const [me, pools] = [useMe(), useQuery(poolsQuery).data];
  const canLink = ({ id }: LinkedPool) =>
    Boolean(me.superPowersUntil) || pools?.find((pool) => pool.id === id)?.ownerId === me.id;

  const actionsFor = (pool: LinkedPool) => (
    <>
      {canLink(pool) && (
        <ActionButton
          small
          aria-label={
            pool.mode === "read"
              ? t`Allow editing of ${{ name: pool.name }}`
              : t`Disallow editing of ${{ name: pool.name }}`
          }
          action={() => linkPool(course.id, pool.id, pool.mode === "read" ? "edit" : "read")}
        >
          {pool.mode === "read" ? t`Allow editing` : t`Disallow editing`}
        </ActionButton>
      )}
      <UnlinkButton course={course} pool={pool} of={pool.name} canUndo={canLink(pool)} onGone={focusHeading} />
    </>
  );
  const add = (
    <DialogButton variant="primary" icon="plus" dialog={(close) => <LinkPoolDialog course={course} onClose={close} />}>
      {t`Link a quiz`}
    </DialogButton>
  );
  return (
    <Card
      title={t`Linked quizzes`}
      description={t`Evaluations and practice decks take their questions from these.`}
      headingRef={heading}
      action={isOwner(course) && add}
    >
      {course.pools.length === 0 ? (
        <EmptyState icon="cards" title={t`No quiz is linked`}>
          {t`An owner of the course links quizzes of their own, which opens them to the staff.`}
        </EmptyState>
      ) : (
        <List>
          {course.pools.map((pool) => (
            <Row
              key={pool.id}
              title={<Link href={poolAddress(pool.id)}>{pool.name}</Link>}
              badges={<Badge>{LINK_MODE_NAMES[pool.mode]}</Badge>}
              actions={isOwner(course) && pools && actionsFor(pool)}
            >
              {plural({ count: pool.questionCount }, { one: "# published question", other: "# published questions" })}
            </Row>
          ))}
        </List>
      )}
      {isOwner(course) && <Undos courseId={course.id} kind="pool" onBack={focusHeading} />}
    </Card>
  );
}
