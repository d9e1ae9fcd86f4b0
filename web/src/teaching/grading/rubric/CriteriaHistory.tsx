import { t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { each } from "../../../bank/questions/shared/lists.ts";
import { Text } from "../../../bank/questions/shared/Text.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List } from "../../../platform/ui/List.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { type Criterion, optionsOf, signed, withLevel } from "./scoring.ts";
import "./rubric.css";

const linesOf = (criterion: Criterion) =>
  optionsOf(criterion).map(({ id, text, points }) => (
    <li key={id}>
      <Text>{id === criterion.id ? text : withLevel(criterion.text, text)}</Text>{" "}
      <span className="tick-points">{signed(points)}</span>
    </li>
  ));

export function CriteriaHistory({ changes }: { changes: Schemas["PastCriteria"][] }) {
  if (changes.length === 0) return null;
  return (
    <Disclosure summary={t`Earlier changes`}>
      <List>
        {each(changes, ({ editorName, madeAt, answersChanged, criteria }) => (
          <li className="stack tight small">
            <p>
              <Trans>
                {editorName} saved these criteria, which changed{" "}
                <Plural value={{ count: answersChanged }} one="# answer" other="# answers" />.
              </Trans>{" "}
              <span className="muted">
                <Time at={madeAt} />
              </span>
            </p>
            <ul className="applied-criteria">
              {criteria.length > 0 ? (
                criteria.flatMap(linesOf)
              ) : (
                <li className="muted">{t({ message: "None", context: "criteria" })}</li>
              )}
            </ul>
          </li>
        ))}
      </List>
    </Disclosure>
  );
}
