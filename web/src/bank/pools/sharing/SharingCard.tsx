import { t } from "@lingui/core/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ComponentType, useRef, useState } from "react";
import { useMe } from "../../../identity/account/session.ts";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { mayManage, POOL_ROLE_NAMES, type Pool, poolKey, refreshPools } from "../pools.ts";
import { toastWithUndo } from "../undo.ts";
import { LeaveButton } from "./LeaveButton.tsx";
import { bringBack, editsThroughCourse, type Member, unshare } from "./members.ts";
import { RemovedMembers } from "./RemovedMembers.tsx";
import { ShareDialog } from "./ShareDialog.tsx";

interface SharingCardProps {
  pool: Pool;
  /** Rows for those who have the quiz without being members. `onGone` takes the focus from a row that is removed. */
  OtherHolders: ComponentType<{ pool: Pool; onGone(): void }>;
}

function outcomeOfRemoval(name: string, courseRole: Member["courseRole"]): string {
  if (!courseRole) return t`${name} no longer has this quiz.`;
  return courseRole === "reader"
    ? t`${name} is removed, but keeps the role of reader through a course that this quiz is linked to.`
    : t`${name} is removed, but keeps the role of contributor through a course that this quiz is linked to.`;
}

export function SharingCard({ pool, OtherHolders }: SharingCardProps) {
  const me = useMe();
  const heading = useRef<HTMLHeadingElement>(null);
  const [sharing, setSharing] = useState<{ member?: Member }>();
  const members = useQuery({
    queryKey: poolKey(pool.id, "members"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/members", byId(pool.id))),
  });
  const removal = useMutation({
    mutationFn: (member: Member) => unshare(pool.id, member.id),
    async onSuccess({ id, name, courseRole }) {
      await refreshPools();
      heading.current?.focus();
      toastWithUndo(outcomeOfRemoval(name, courseRole), () => bringBack(pool.id, id));
    },
    onError: toastFailure,
  });

  function actionsFor(member: Member) {
    if (member.id === me.id) return <LeaveButton pool={pool} member={member} />;
    if (!mayManage(pool)) return undefined;
    return (
      <>
        <Button small aria-label={t`Change role of ${{ name: member.name }}`} onClick={() => setSharing({ member })}>
          {t`Change role`}
        </Button>
        <Button
          variant="danger"
          small
          aria-label={t`Remove ${{ name: member.name }}`}
          busy={removal.isPending}
          onClick={() => removal.mutate(member)}
        >
          {t`Remove`}
        </Button>
      </>
    );
  }

  return (
    <Card
      title={t`Who has this quiz`}
      description={t`Whoever has it sees the keys, and practises it with a history of their own.`}
      headingRef={heading}
      action={
        mayManage(pool) && (
          <Button variant="primary" icon="plus" onClick={() => setSharing({})}>
            {t`Share`}
          </Button>
        )
      }
    >
      <Loaded query={members}>
        {(members) => (
          <List>
            <Row title={pool.ownerName} badges={<Badge>{POOL_ROLE_NAMES.owner}</Badge>}>
              {t`Made this quiz`}
            </Row>
            {members.map((member) => (
              <Row
                key={member.id}
                title={member.name}
                badges={
                  <>
                    <Badge>{POOL_ROLE_NAMES[member.role]}</Badge>
                    {member.isStudent && me.role !== "student" && (
                      <Badge tone="warning">{t({ message: "Student", context: "role" })}</Badge>
                    )}
                  </>
                }
                actions={actionsFor(member)}
              >
                <span>{member.email}</span>
                {editsThroughCourse(member) && <span>{t`Can also edit it, through a course`}</span>}
              </Row>
            ))}
            {mayManage(pool) && me.role !== "student" && (
              <OtherHolders pool={pool} onGone={() => heading.current?.focus()} />
            )}
          </List>
        )}
      </Loaded>
      {mayManage(pool) && <RemovedMembers poolId={pool.id} onBack={() => heading.current?.focus()} />}
      {sharing && <ShareDialog pool={pool} member={sharing.member} onClose={() => setSharing(undefined)} />}
    </Card>
  );
}
