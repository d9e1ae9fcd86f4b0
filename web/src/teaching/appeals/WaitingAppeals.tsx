import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Link } from "wouter";
import type { Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { appealsAddress, appealsWait } from "../evaluations/appeals.ts";

/** For the home page. It draws nothing unless an appeal waits for this person's reply. */
export function WaitingAppeals({ evaluations = [] }: { evaluations?: Schemas["WaitingAppeals"][] }) {
  const own = evaluations.filter(({ mayReply }) => mayReply);
  if (own.length === 0) return null;
  return (
    <Card title={t`Appeals`}>
      <List>
        {own.map(({ evaluationId, title, courseName, classroomName, waiting, since }) => (
          <Row
            key={evaluationId}
            title={<Link href={appealsAddress(evaluationId)}>{title}</Link>}
            badges={<Badge tone="warning">{appealsWait(waiting)}</Badge>}
          >
            <span>
              <bdi>{courseName}</bdi>, <bdi>{classroomName}</bdi>
            </span>
            <span>
              <Trans>
                The oldest was made <Time at={since} />
              </Trans>
            </span>
          </Row>
        ))}
      </List>
    </Card>
  );
}
