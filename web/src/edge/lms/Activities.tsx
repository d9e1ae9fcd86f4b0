import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { type Activity, activityAddress, type Tie } from "./lms.ts";
import { keyOf, useOffers } from "./offers.ts";

export function Activities({ classroomId, tie }: { classroomId: number; tie: Tie }) {
  const offers = useOffers(classroomId).data ?? [];

  function row({ id, title, target }: Activity) {
    const name = title || t`An activity with no title`;
    const opened = target && offers.find(({ key }) => key === keyOf(target));
    return (
      <Row
        key={id}
        title={name}
        badges={!target && <Badge tone="warning">{t`Opens nothing yet`}</Badge>}
        actions={
          <LinkButton small href={activityAddress(classroomId, id)}>
            {target ? t`Change` : t`Choose`}
            <span className="visually-hidden">: {name}</span>
          </LinkButton>
        }
      >
        {target?.kind === "classroom" ? t`Opens the whole classroom` : opened && t`Opens “${{ title: opened.title }}”`}
      </Row>
    );
  }

  return (
    <Card
      title={t`Activities`}
      description={t`What students click in ${{ courseTitle: tie.courseTitle }}. An activity shows here once someone has opened it.`}
    >
      {tie.activities.length > 0 ? (
        <List>{tie.activities.map(row)}</List>
      ) : (
        <EmptyState icon="cards" title={t`No activity has been opened yet`}>
          <Trans>
            In {{ platformName: tie.platformName }}, add Quizhall as an activity and pick an evaluation or a deck.
          </Trans>
        </EmptyState>
      )}
    </Card>
  );
}
