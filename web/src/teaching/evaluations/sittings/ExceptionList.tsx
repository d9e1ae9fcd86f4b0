import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { rosterQuery, type Student } from "../../classrooms/roster/students.ts";
import { span } from "../../exam/words.ts";
import { type Evaluation, whenIn } from "../evaluations.ts";
import type { SittingPartProps } from "./SittingDialogs.tsx";
import { type Exception, exceptionsQuery, isIn, keyOf, nameOf } from "./sittings.ts";

function sentences(exception: Exception, evaluation: Evaluation): string {
  const { opensAt, closesAt, dueAt, durationS, maxAttempts, accessCode } = exception;
  const [opens, closes, due] = [opensAt, closesAt, dueAt].map((at) => at && whenIn(evaluation, at));
  return [
    opens && closes && t`It is open to them from ${{ whenOpens: opens }} to ${{ whenCloses: closes }}.`,
    opens && !closes && t`It opens for them at ${{ when: opens }}.`,
    closes && !opens && t`It closes for them at ${{ when: closes }}.`,
    due && t`Their work is due at ${{ when: due }}.`,
    durationS && t`They have ${{ duration: span(durationS) }}.`,
    maxAttempts && t`They have ${plural({ count: maxAttempts }, { one: "# attempt", other: "# attempts" })}.`,
    accessCode && t`Their code is ${accessCode}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function ExceptionList({ evaluation, classroomId, onTask }: SittingPartProps) {
  const exceptions = useQuery(exceptionsQuery(evaluation.id));
  const roster = useQuery(rosterQuery(classroomId));
  const mayChange = evaluation.state !== "released";
  const sitting = exceptions.data?.some(({ group }) => group) ? t`Add another sitting` : t`Add a second sitting`;

  function row(exception: Exception, roster: Student[]) {
    const { group } = exception;
    const name = nameOf(exception, roster);
    const size = group ? roster.filter((student) => isIn(student, group)).length : undefined;
    const action = (kind: "change" | "remove", label: string, wholeLabel: string) => (
      <Button small aria-label={wholeLabel} onClick={() => onTask({ kind, exception })}>
        {label}
      </Button>
    );
    return (
      <Row
        key={keyOf(exception)}
        title={<bdi>{name}</bdi>}
        badges={
          size !== undefined && (
            <Badge tone={size ? "neutral" : "warning"}>
              {plural({ count: size }, { one: "# student", other: "# students" })}
            </Badge>
          )
        }
        actions={
          mayChange && (
            <>
              {action("change", t`Change`, t`Change the exception for ${name}`)}
              {action("remove", t`Remove`, t`Remove the exception for ${name}`)}
            </>
          )
        }
      >
        {sentences(exception, evaluation)}
      </Row>
    );
  }

  return (
    <div className="sitting-part stack">
      <div className="heading-row">
        <div className="stack tight">
          <h3>{t`Sittings and exceptions`}</h3>
          <p className="muted small">
            {mayChange
              ? t`A group or a student can have their own times and code, in the same results.`
              : t`These cannot change while the results are released.`}
          </p>
        </div>
        {mayChange && (
          <div className="cluster">
            <Button small icon="plus" onClick={() => onTask({ kind: "group" })}>
              {evaluation.mode === "exam" ? sitting : t`Add a group’s exception`}
            </Button>
            <Button small icon="plus" onClick={() => onTask({ kind: "student" })}>
              {t`Add a student’s exception`}
            </Button>
          </div>
        )}
      </div>
      <Loaded query={exceptions}>
        {(exceptions) =>
          exceptions.length > 0 &&
          roster.data && (
            <ShowMore items={exceptions} first={10}>
              {(shown) => <List>{shown.map((exception) => row(exception, roster.data))}</List>}
            </ShowMore>
          )
        }
      </Loaded>
      {(exceptions.data?.length ?? 0) > 1 && (
        <p className="muted small">
          {t`What a student’s own exception sets comes before their group’s. In several groups, they follow the one that closes last.`}
        </p>
      )}
    </div>
  );
}
