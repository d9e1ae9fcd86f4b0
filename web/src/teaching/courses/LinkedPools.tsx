import { useRef } from "react";
import { Link } from "wouter";
import { poolAddress } from "../../bank/pools/pools.ts";
import { toastWithUndo } from "../../bank/pools/undo.ts";
import { api, type Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { type Course, changed, isOwner } from "./courses.ts";
import { LINK_MODE_NAMES, LinkPoolDialog, linkPool } from "./LinkPoolDialog.tsx";

type LinkedPool = Schemas["LinkedPool"];

export function LinkedPools({ course }: { course: Course }) {
  const heading = useRef<HTMLHeadingElement>(null);

  async function unlink({ id: poolId, name, mode }: LinkedPool) {
    await changed(api.DELETE("/app/api/courses/{id}/pools/{poolId}", { params: { path: { id: course.id, poolId } } }));
    heading.current?.focus();
    toastWithUndo(`“${name}” is unlinked. Evaluations keep the questions that they have.`, () =>
      linkPool(course.id, poolId, mode).then(() => `“${name}” is linked again.`),
    );
  }

  const actionsFor = (pool: LinkedPool) => (
    <>
      <ActionButton small action={() => linkPool(course.id, pool.id, pool.mode === "read" ? "edit" : "read")}>
        {pool.mode === "read" ? "Allow editing" : "Disallow editing"}
        <span className="visually-hidden"> of {pool.name}</span>
      </ActionButton>
      <ActionButton variant="danger" small aria-label={`Unlink ${pool.name}`} action={() => unlink(pool)}>
        Unlink
      </ActionButton>
    </>
  );
  const add = (
    <DialogButton variant="primary" icon="plus" dialog={(close) => <LinkPoolDialog course={course} onClose={close} />}>
      Link a quiz
    </DialogButton>
  );
  return (
    <Card
      title="Linked quizzes"
      description="Evaluations and practice decks take their questions from these."
      headingRef={heading}
      action={isOwner(course) && add}
    >
      {course.pools.length === 0 ? (
        <EmptyState icon="cards" title="No quiz is linked">
          An owner of the course links quizzes of their own, which opens them to the staff.
        </EmptyState>
      ) : (
        <List>
          {course.pools.map((pool) => (
            <Row
              key={pool.id}
              title={<Link href={poolAddress(pool.id)}>{pool.name}</Link>}
              badges={<Badge>{LINK_MODE_NAMES[pool.mode]}</Badge>}
              actions={isOwner(course) && actionsFor(pool)}
            >
              {count(pool.questionCount, "published question")}
            </Row>
          ))}
        </List>
      )}
    </Card>
  );
}
