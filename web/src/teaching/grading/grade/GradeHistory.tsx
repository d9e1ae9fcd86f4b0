import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { each } from "../../../bank/questions/shared/lists.ts";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List } from "../../../platform/ui/List.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { type Gradable, gradable, type Reviewed } from "../grading.ts";
import { AppliedCriteria } from "../rubric/AppliedCriteria.tsx";

export function useHistory({ attemptId, id, part, marking }: Gradable) {
  const params = { path: { id: attemptId, itemId: id } };
  return useQuery({
    queryKey: ["grade history", attemptId, id, part, marking?.revision],
    queryFn: () => reply(api.GET("/app/api/attempts/{id}/grades/{itemId}/history", { params })),
  });
}

interface GradeHistoryProps {
  item: Reviewed;
  /** It then has a history, even if nobody has graded it. */
  isAppealed?: boolean;
  /** The course's. */
  zone?: string | null;
}

export function GradeHistory({ item, isAppealed, zone }: GradeHistoryProps) {
  if (!item.marking?.revision && !isAppealed) return null;
  return (
    <Disclosure summary={t`History`}>
      <Changes item={item} zone={zone} />
    </Disclosure>
  );
}

function whatWasDone({ kind, graderName: grader, points, comment, followsCriteria }: Schemas["GradeChange"]): string {
  if (points === null) return comment ? t`${grader} left a comment` : t`${grader} took the points back`;
  if (kind === "appeal")
    return t`The student appealed against ${plural({ count: points }, { one: "# point", other: "# points" })}`;
  if (kind === "reply")
    return t`${grader} replied to the appeal, with ${plural({ count: points }, { one: "# point", other: "# points" })}`;
  return followsCriteria
    ? t`${grader} changed the criteria, which made it ${plural({ count: points }, { one: "# point", other: "# points" })}`
    : t`${grader} gave ${plural({ count: points }, { one: "# point", other: "# points" })}`;
}

function sentenceOf(change: Schemas["GradeChange"]): string {
  const sentence = whatWasDone(change);
  return change.part === null ? sentence : t`Part ${{ part: partLabel(change.part) }}: ${sentence}`;
}

function Changes({ item, zone }: GradeHistoryProps) {
  const computed = item.marking?.computed ?? null;
  return (
    <Loaded query={useHistory(gradable(item))}>
      {(changes) => (
        <List>
          {each(changes, (change) => (
            <li className="stack tight small">
              <p>
                {sentenceOf(change)}{" "}
                <span className="muted">
                  <Time at={change.changedAt} exact zone={zone} />
                </span>
              </p>
              {change.criteria && <AppliedCriteria applied={change.criteria} />}
              {change.comment && <p className="remark as-typed">{change.comment}</p>}
            </li>
          ))}
          {computed !== null && (
            <li className="muted small">
              <Trans>
                Without a grader it earns <Plural value={{ count: computed }} one="# point" other="# points" />.
              </Trans>
            </li>
          )}
          {computed === null && changes.length === 0 && <li className="muted small">{t`Nobody has graded it yet.`}</li>}
        </List>
      )}
    </Loaded>
  );
}
