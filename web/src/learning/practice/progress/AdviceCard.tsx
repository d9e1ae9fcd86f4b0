import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { percent } from "../../../platform/language/format.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import type { Progress } from "../practice.ts";
import { savePlan } from "./plan.ts";

const CHANGES: Record<Schemas["Remedy"], (plan: Schemas["Plan"]) => string> = {
  more_minutes: ({ minutesPerDay }) =>
    minutesPerDay
      ? plural({ count: minutesPerDay }, { one: "Allow up to # minute a day", other: "Allow up to # minutes a day" })
      : t`Remove the limit on minutes`,
  automatic_new: () => t`Let the plan choose the number of new questions`,
  more_reviews: () => t`Lift the limit on reviews`,
  no_rest_days: () => t`Study on your rest days too`,
  no_limits: () => t`Remove all limits and rest days`,
  lower_target: ({ target }) => t`Lower your target to ${{ percent: percent(target ?? 0) }}`,
};

export function AdviceCard({ progress: { poolId, advice } }: { progress: Progress }) {
  return (
    <Card title={t`What would help`}>
      <List>
        {advice.map(({ remedy, plan, predicted, minutesPerDay }) => (
          <Row
            key={remedy}
            title={CHANGES[remedy](plan)}
            actions={
              <ActionButton small action={() => savePlan(poolId, plan)}>
                {t`Do this`}
                <span className="visually-hidden">: {CHANGES[remedy](plan)}</span>
              </ActionButton>
            }
          >
            <span>
              {plural(
                { count: minutesPerDay },
                {
                  one: `You would reach ${{ percent: percent(predicted) }}, with about # minute a day.`,
                  other: `You would reach ${{ percent: percent(predicted) }}, with about # minutes a day.`,
                },
              )}
            </span>
          </Row>
        ))}
      </List>
    </Card>
  );
}
