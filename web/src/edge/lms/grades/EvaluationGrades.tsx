import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Card } from "../../../platform/ui/Card.tsx";
import { isOwner } from "../../../teaching/courses/courses.ts";
import type { Evaluation } from "../../../teaching/evaluations/evaluations.ts";
import { evaluationGradesQuery } from "./grades.ts";
import { SendAgain } from "./SendAgain.tsx";
import { StudentGrades } from "./StudentGrades.tsx";
import { Troubles } from "./Troubles.tsx";
import { holdOf, notInLmsOf, tallyOf } from "./words.ts";

/** Nothing, unless its classroom is tied to an LMS. */
export default function EvaluationGrades({ evaluation }: { evaluation: Evaluation }) {
  const { id, classroomId } = evaluation;
  const { data } = useQuery(evaluationGradesQuery(id));
  if (!data || classroomId === null) return null;
  const { platformName, column, notInLms } = data;
  const props = { column, classroomId, platformName, isOwner: isOwner(evaluation) };
  const [hold, tally] = [holdOf(column, platformName), tallyOf(column)];
  return (
    <Card title={t`Grades in ${platformName}`} description={tally || hold} action={<SendAgain {...props} />}>
      {tally && hold && <p>{hold}</p>}
      <Troubles {...props} />
      {notInLms > 0 && !hold && <p className="muted small">{notInLmsOf(notInLms, platformName)}</p>}
      <StudentGrades {...props} />
    </Card>
  );
}
