import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useMe } from "../../identity/account/session.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { COURSES_KEY } from "./courses.ts";
import { LeaveButton } from "./LeaveButton.tsx";

type MarkedCourse = Schemas["MarkedCourse"];

/** The courses that the person is a grader of. Open mode has none. */
export function useMarkedCourses() {
  return useQuery({
    queryKey: [...COURSES_KEY, "marking"],
    queryFn: () => reply(api.GET("/app/api/me/marking")),
    enabled: useMe().credential === "browser",
  });
}

export function Marking({ courses }: { courses: MarkedCourse[] }) {
  const { viewedBy } = useMe();
  return courses.map((course) => (
    <Card
      key={course.id}
      title={t`Grading for ${{ course: course.name }}`}
      description={t`You are a grader of ${{ code: course.code }}. You see answers without names.`}
      action={!viewedBy && <LeaveButton course={course} asGrader />}
    >
      {course.evaluations.length === 0 ? (
        <p className="muted">{t`Nothing waits for you. An exam shows here once it is closed.`}</p>
      ) : (
        <List>
          {course.evaluations.map((evaluation) => (
            <EvaluationRow key={evaluation.id} evaluation={evaluation} />
          ))}
        </List>
      )}
    </Card>
  ));
}

function EvaluationRow({ evaluation }: { evaluation: Schemas["MarkedEvaluation"] }) {
  const { id, title, classroomName, waiting } = evaluation;
  return (
    <Row
      title={title}
      badges={
        waiting > 0 ? (
          <Badge tone="warning">
            {plural({ count: waiting }, { one: "# answer to grade", other: "# answers to grade" })}
          </Badge>
        ) : (
          <Badge tone="success">{t`All graded`}</Badge>
        )
      }
      actions={
        <LinkButton href={`/marking/${id}`}>
          {waiting > 0 ? t({ message: "Grade", context: "verb" }) : t`Open`}
          <span className="visually-hidden">: {title}</span>
        </LinkButton>
      }
    >
      {classroomName}
    </Row>
  );
}
