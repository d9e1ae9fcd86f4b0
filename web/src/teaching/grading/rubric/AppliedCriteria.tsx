import { t } from "@lingui/core/macro";
import { each } from "../../../bank/questions/shared/lists.ts";
import { Text } from "../../../bank/questions/shared/Text.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { signed, withLevel } from "./scoring.ts";
import "./rubric.css";

/** How an answer's points came about. */
export function AppliedCriteria({ applied: { start, ticked, adjustment } }: { applied: Schemas["AppliedCriteria"] }) {
  return (
    <ul className="applied-criteria">
      {start !== 0 && (
        <li>
          <span className="muted">{t`Points at the start`}</span> <span className="tick-points">{number(start)}</span>
        </li>
      )}
      {each(ticked, ({ text, level, points }) => (
        <li>
          <Text>{level === null ? text : withLevel(text, level)}</Text>{" "}
          <span className="tick-points">{signed(points)}</span>
        </li>
      ))}
      {ticked.length === 0 && <li className="muted">{t`No criterion was ticked.`}</li>}
      {adjustment !== 0 && (
        <li>
          <span className="muted">{t`Adjustment`}</span> <span className="tick-points">{signed(adjustment)}</span>
        </li>
      )}
    </ul>
  );
}
