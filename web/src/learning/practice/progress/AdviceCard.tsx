import type { Schemas } from "../../../platform/api/client.ts";
import { count } from "../../../platform/text/count.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import type { Progress } from "../practice.ts";
import { savePlan } from "./plan.ts";

const CHANGES: Record<Schemas["Remedy"], (plan: Schemas["Plan"]) => string> = {
  more_minutes: ({ minutesPerDay }) =>
    minutesPerDay ? `Allow up to ${count(minutesPerDay, "minute")} a day` : "Remove the limit on minutes",
  automatic_new: () => "Let the plan choose the number of new questions",
  more_reviews: () => "Lift the limit on reviews",
  no_rest_days: () => "Study on your rest days too",
  no_limits: () => "Remove all limits and rest days",
  lower_target: ({ target }) => `Lower your target to ${target}%`,
};

export function AdviceCard({ progress: { poolId, advice } }: { progress: Progress }) {
  return (
    <Card title="What would help">
      <List>
        {advice.map(({ remedy, plan, predicted, minutesPerDay }) => (
          <Row
            key={remedy}
            title={CHANGES[remedy](plan)}
            actions={
              <ActionButton small action={() => savePlan(poolId, plan)}>
                Do this<span className="visually-hidden">: {CHANGES[remedy](plan)}</span>
              </ActionButton>
            }
          >
            <span>{`You would reach ${predicted}%, with about ${count(minutesPerDay, "minute")} a day.`}</span>
          </Row>
        ))}
      </List>
    </Card>
  );
}
