import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import type { Classroom } from "../classrooms/classrooms.ts";
import { ArchivableList } from "../courses/Archive.tsx";
import type { Course } from "../courses/courses.ts";
import { MODE_NAMES } from "../exam/standing.ts";
import { appealsAddress, appealsWait, useWaitingAppeals } from "./appeals.ts";
import { CopyDialog } from "./CopyDialog.tsx";
import { badgeOf, evaluationAddress, isTemplate, listQuery, type Summary, timesOf } from "./evaluations.ts";
import { NewEvaluationDialog } from "./NewEvaluationDialog.tsx";

const TEMPLATES = {
  title: t`Templates`,
  description: t`An exam or an exercise that is kept on the course, to use in each year’s classrooms.`,
  add: t`New template`,
  none: t`No templates yet`,
  empty: t`Make one here, or save any evaluation as a template from its settings.`,
};

const EVALUATIONS = {
  title: t`Evaluations`,
  description: t`The exams and exercises of this classroom. Students do not see a draft.`,
  add: t`New evaluation`,
  none: t`No evaluations yet`,
  empty: t`Pick questions from the course’s quizzes, or start from a template.`,
};

/** A classroom's evaluations, or without one the course's templates. */
export function EvaluationList({ course, classroom }: { course: Course; classroom?: Classroom }) {
  const { title, description, add, none, empty } = classroom ? EVALUATIONS : TEMPLATES;
  const listed = useQuery(listQuery(course.id, classroom?.id));
  const appeals = useWaitingAppeals().data;
  const waitingIn = ({ id }: Summary) => appeals?.find(({ evaluationId }) => evaluationId === id)?.waiting;
  const dialog = (close: () => void) => <NewEvaluationDialog course={course} classroom={classroom} onClose={close} />;
  return (
    <Card
      title={title}
      description={description}
      action={
        <DialogButton variant="primary" icon="plus" dialog={dialog}>
          {add}
        </DialogButton>
      }
    >
      <Loaded query={listed}>
        {(listed) => (
          <ArchivableList
            items={listed}
            row={(one) => (
              <EvaluationRow key={one.id} course={course} evaluation={one} all={listed} waiting={waitingIn(one)} />
            )}
          >
            <EmptyState icon="cards" title={none}>
              {empty}
            </EmptyState>
          </ArchivableList>
        )}
      </Loaded>
    </Card>
  );
}

interface EvaluationRowProps {
  course: Course;
  evaluation: Summary;
  all: Summary[];
  /** How many of its appeals wait, if any do. */
  waiting?: number;
}

function EvaluationRow({ course, evaluation, all, waiting }: EvaluationRowProps) {
  const { id, title, mode, state, resitOf } = evaluation;
  const { name, tone } = badgeOf(evaluation);
  const first = all.find((other) => other.id === resitOf);
  const isLive = state === "running" || state === "paused";
  const use = (
    <DialogButton
      small
      aria-label={t`Use in a classroom: ${title}`}
      dialog={(close) => <CopyDialog course={course} original={evaluation} purpose="use" onClose={close} />}
    >
      {t`Use in a classroom`}
    </DialogButton>
  );
  return (
    <Row
      title={<Link href={evaluationAddress(id, isLive ? "live" : undefined)}>{title}</Link>}
      badges={!isTemplate(evaluation) && <Badge tone={tone}>{name}</Badge>}
      actions={isTemplate(evaluation) && use}
    >
      {[first ? t`Resit of “${{ title: first.title }}”` : MODE_NAMES[mode], ...timesOf(evaluation)].map((fact) => (
        <span key={fact}>{fact}</span>
      ))}
      {waiting !== undefined && <Link href={appealsAddress(id)}>{appealsWait(waiting)}</Link>}
    </Row>
  );
}
