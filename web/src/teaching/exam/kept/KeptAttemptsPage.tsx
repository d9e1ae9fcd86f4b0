import { t } from "@lingui/core/macro";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { hasUnsent } from "../answers/shelf.ts";
import { attemptAddress } from "../exam.ts";
import { when } from "../words.ts";
import { type Cover, hasRunOut } from "./store.ts";

function timeOf(cover: Cover): string {
  if (cover.pausedAt) return t`Your teacher has paused it`;
  if (!cover.deadline) return t`No time limit`;
  return hasRunOut(cover)
    ? t`Your time was up at ${{ when: when(cover.deadline) }}`
    : t`Your time is up at ${{ when: when(cover.deadline) }}`;
}

export default function KeptAttemptsPage({ userId, covers }: { userId: number; covers: Cover[] }) {
  // An exam comes before homework.
  const inOrder = covers.toSorted((a, b) => Number(b.mode === "exam") - Number(a.mode === "exam") || b.id - a.id);
  const pressing = inOrder.find((cover) => !hasRunOut(cover));
  return (
    <Page title={t`What you have begun`} lead={t`The server cannot be reached. Your answers are sent once it can.`}>
      <Card>
        <List>
          {inOrder.map((cover) => (
            <Row
              key={cover.id}
              title={cover.title}
              badges={hasUnsent(userId, cover.id) && <Badge tone="warning">{t`Unsent answers`}</Badge>}
              actions={
                <LinkButton variant={cover === pressing ? "primary" : "secondary"} href={attemptAddress(cover.id)}>
                  {hasRunOut(cover) ? t`Open` : t`Continue`}
                  <span className="visually-hidden">: {cover.title}</span>
                </LinkButton>
              }
            >
              {timeOf(cover)}
            </Row>
          ))}
        </List>
      </Card>
    </Page>
  );
}
