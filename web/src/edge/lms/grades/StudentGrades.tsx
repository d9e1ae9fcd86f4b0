import { t } from "@lingui/core/macro";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import type { Tone } from "../../../platform/ui/Icon.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { StudentTable } from "../../../teaching/classrooms/StudentTable.tsx";
import { type ColumnProps, gradesKey } from "./grades.ts";

type Grade = Schemas["LmsGrade"];

/** Those who need attention are listed first. */
const STATES: Record<Grade["state"], { word: string; tone: Tone; order: number }> = {
  refused: { word: t`Refused`, tone: "danger", order: 0 },
  waiting: { word: t`Waiting`, tone: "warning", order: 1 },
  notInLms: { word: t`Not sent`, tone: "neutral", order: 2 },
  arrived: { word: t`Arrived`, tone: "success", order: 3 },
  cleared: { word: t`Cleared`, tone: "neutral", order: 3 },
  noGrade: { word: t`Nothing to send`, tone: "neutral", order: 3 },
};

function scoreOf({ total, maximum, isAbsent }: Grade) {
  if (total === null || maximum === null)
    return <span className="muted">{t({ message: "None", context: "grade" })}</span>;
  if (isAbsent) return t`0 of ${{ maximum: number(maximum) }}, absent`;
  return t`${{ points: number(total) }} of ${{ maximum: number(maximum) }}`;
}

function Fate({ grade: { state, arrivedAt, trouble }, platformName }: { grade: Grade; platformName: string }) {
  const why = state === "notInLms" ? t`This student did not come from ${platformName}.` : trouble;
  return (
    <div className="stack tight">
      <div className="cluster">
        <Badge tone={STATES[state].tone}>{STATES[state].word}</Badge>
        {arrivedAt && (
          <span className="muted small">
            <Time at={arrivedAt} />
          </span>
        )}
      </div>
      {why && <p className="muted small">{why}</p>}
    </div>
  );
}

function Students({ column, classroomId, platformName }: ColumnProps) {
  const { resourceId, title, arrived, waiting, refused, cleared, isTrying } = column;
  const params = { path: { id: classroomId, resourceId } };
  const students = useQuery({
    queryKey: gradesKey(classroomId, resourceId, arrived, waiting, refused, cleared, isTrying),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/lms/grades/{resourceId}", { params })),
    select: (all) => [...all].sort((one, other) => STATES[one.state].order - STATES[other.state].order),
    placeholderData: keepPreviousData,
    refetchInterval: isTrying && 10_000,
    gcTime: 0,
  });
  const columns = [
    { title: t`Student`, cell: ({ name }: Grade) => <bdi>{name}</bdi> },
    { title: t`State`, cell: (grade: Grade) => <Fate grade={grade} platformName={platformName} /> },
    { title: t({ message: "Grade", context: "noun" }), cell: scoreOf },
  ];
  return (
    <Loaded query={students}>
      {(students) => <StudentTable label={t`${title} in ${platformName}`} students={students} columns={columns} />}
    </Loaded>
  );
}

export function StudentGrades(props: ColumnProps) {
  const { arrived, waiting, refused, cleared, title } = props.column;
  if (arrived + waiting + refused + cleared === 0) return null;
  const summary = (
    <>
      {t`Each student`}
      <span className="visually-hidden">: {title}</span>
    </>
  );
  return (
    <Disclosure summary={summary}>
      <p className="muted small">{t`The LMS scales each grade to its own column’s maximum.`}</p>
      <Students {...props} />
    </Disclosure>
  );
}
