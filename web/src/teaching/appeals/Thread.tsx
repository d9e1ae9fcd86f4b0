import { plural, t } from "@lingui/core/macro";
import { Captioned } from "../../bank/questions/shared/Verdict.tsx";
import type { Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { Time } from "../../platform/ui/Time.tsx";

export type Appeal = Schemas["Appeal"];

export function outcomeOf(before: number, after: number): string {
  if (before === after) {
    return plural({ count: after }, { one: "The answer keeps its # point.", other: "The answer keeps its # points." });
  }
  return plural(after, {
    one: `The answer went from ${{ before: number(before) }} to # point.`,
    other: `The answer went from ${{ before: number(before) }} to # points.`,
  });
}

interface ThreadProps {
  appeal: Appeal;
  /** Above the reason. */
  caption: string;
  /** The course's, for its staff. */
  zone?: string | null;
}

/** An appeal, and the reply once there is one. */
export function Thread({ appeal: { madeAt, reason, points, reply }, caption, zone }: ThreadProps) {
  return (
    <>
      <Captioned caption={caption}>
        <p className="remark as-typed">{reason}</p>
        <p className="muted small">
          <Time at={madeAt} exact zone={zone} />
          {!reply && <> · {t`Waits for a reply`}</>}
        </p>
      </Captioned>
      {reply && (
        <Captioned caption={t`Reply from ${{ name: reply.replierName }}`}>
          <p className="remark as-typed">{reply.text}</p>
          <p className="muted small">
            <Time at={reply.repliedAt} exact zone={zone} /> · {outcomeOf(points, reply.points)}
          </p>
        </Captioned>
      )}
    </>
  );
}
