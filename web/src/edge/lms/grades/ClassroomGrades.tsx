import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { Card } from "../../../platform/ui/Card.tsx";
import { List } from "../../../platform/ui/List.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import type { Place } from "../../../teaching/classrooms/classrooms.ts";
import { isOwner } from "../../../teaching/courses/courses.ts";
import { evaluationAddress } from "../../../teaching/evaluations/evaluations.ts";
import { CourseGradeChoice } from "./CourseGradeChoice.tsx";
import { type ColumnProps, classroomGradesQuery } from "./grades.ts";
import { SendAgain } from "./SendAgain.tsx";
import { StudentGrades } from "./StudentGrades.tsx";
import { Troubles } from "./Troubles.tsx";
import { holdOf, notInLmsOf, tallyOf } from "./words.ts";

function ColumnRow(props: ColumnProps) {
  const { column, platformName } = props;
  const { evaluationId, title } = column;
  const facts = [tallyOf(column), holdOf(column, platformName)].filter(Boolean);
  return (
    <li className="stack">
      <div className="heading-row">
        <div className="stack tight">
          <span className="row-title" dir="auto">
            {evaluationId === null ? title : <Link href={evaluationAddress(evaluationId, "results")}>{title}</Link>}
          </span>
          {facts.map((fact) => (
            <p key={fact} className="muted small">
              {fact}
            </p>
          ))}
        </div>
        <SendAgain {...props} />
      </div>
      <Troubles {...props} />
      <StudentGrades {...props} />
    </li>
  );
}

export function ClassroomGrades({ course, classroom: { id: classroomId } }: Place) {
  return (
    <Loaded query={useQuery(classroomGradesQuery(classroomId))}>
      {(grades) => {
        const { platformName, takesGrades, columns, notInLms } = grades;
        if (!takesGrades) {
          return <Card title={t`Grades`} description={holdOf({ hold: "notOffered", resourceId: "" }, platformName)} />;
        }
        return (
          <Card
            title={t`Grades`}
            description={t`They go to ${platformName} when you release results, follow each change, and are cleared if you withdraw the release.`}
          >
            {columns.length > 0 && (
              <List>
                {columns.map((column) => (
                  <ColumnRow
                    key={column.resourceId}
                    {...{ column, classroomId, platformName }}
                    isOwner={isOwner(course)}
                  />
                ))}
              </List>
            )}
            {notInLms > 0 && <p className="muted small">{notInLmsOf(notInLms, platformName)}</p>}
            {isOwner(course) && <CourseGradeChoice classroomId={classroomId} grades={grades} />}
          </Card>
        );
      }}
    </Loaded>
  );
}
