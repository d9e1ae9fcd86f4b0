import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { lazy } from "react";
import { Link, Redirect, useParams } from "wouter";
import { sequelOfRelease } from "../../edge/lms/grades/grades.ts";
import { number } from "../../platform/language/format.ts";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Found, type Section, SectionedPage } from "../../platform/ui/SectionedPage.tsx";
import { classroomAddress } from "../../teaching/classrooms/classrooms.ts";
import { courseAddress, courseQuery } from "../../teaching/courses/courses.ts";
import { appealCountsQuery } from "../../teaching/evaluations/appeals.ts";
import {
  classroomOf,
  evaluationAddress,
  evaluationQuery,
  type InCourse,
  isOver,
  isTemplate,
  timesOf,
} from "../../teaching/evaluations/evaluations.ts";
import { Moves } from "../../teaching/evaluations/moves/Moves.tsx";
import { Standing } from "../../teaching/evaluations/Standing.tsx";
import { useSettingsDraft } from "../../teaching/evaluations/settings/draft.ts";
import { MODE_NAMES } from "../../teaching/exam/standing.ts";
import { paperAddress } from "../../teaching/paper/sheets.ts";

const AppealsTab = lazy(() => import("../../teaching/appeals/AppealsTab.tsx"));
const EvaluationGrades = lazy(() => import("../../edge/lms/grades/EvaluationGrades.tsx"));
const GradingTab = lazy(() => import("../../teaching/grading/GradingTab.tsx"));
const ItemsTab = lazy(() => import("../../teaching/evaluations/items/ItemsTab.tsx"));
const LiveTab = lazy(() => import("../../teaching/evaluations/live/LiveTab.tsx"));
const ResultsTab = lazy(() => import("../../teaching/grading/ResultsTab.tsx"));
const SettingsTab = lazy(() => import("../../teaching/evaluations/settings/SettingsTab.tsx"));
const StatisticsTab = lazy(() => import("../../teaching/grading/StatisticsTab.tsx"));

export default function EvaluationPage() {
  const { id, section } = useParams();
  const evaluation = useQuery(evaluationQuery(Number(id)));
  const course = useQuery(courseQuery(evaluation.data?.courseId));
  if (section === "questions") return <Redirect to={evaluationAddress(Number(id))} replace />;
  return (
    <Found query={evaluation}>
      {(evaluation) => <Found query={course}>{(course) => <Sections course={course} evaluation={evaluation} />}</Found>}
    </Found>
  );
}

function Sections(subject: InCourse) {
  const { evaluation } = subject;
  const draft = useSettingsDraft(evaluation);
  const { section } = useParams();
  const isOnSettings = section === "settings";
  const { appealsUntil, waiting = 0, answered = 0 } = useQuery(appealCountsQuery(evaluation)).data ?? {};
  const preparing: Section[] = [
    { title: t`Questions`, content: <ItemsTab {...subject} /> },
    { path: "settings", title: t`Settings`, content: <SettingsTab {...subject} draft={draft} /> },
  ];
  const results = (
    <>
      {isOver(evaluation.state) && <EvaluationGrades evaluation={evaluation} />}
      <ResultsTab {...subject} />
    </>
  );
  const running: Section[] = [
    { path: "live", title: t`Live`, content: <LiveTab evaluation={evaluation} /> },
    { path: "grading", title: t`Grading`, content: <GradingTab evaluation={evaluation} /> },
    { path: "results", title: t`Results`, content: results },
    { path: "statistics", title: t`Statistics`, content: <StatisticsTab evaluation={evaluation} /> },
  ];
  if (appealsUntil || waiting + answered > 0 || section === "appeals") {
    const title = waiting > 0 ? t`Appeals (${{ waiting: number(waiting) }})` : t`Appeals`;
    running.push({ path: "appeals", title, content: <AppealsTab evaluation={evaluation} /> });
  }
  return (
    <SectionedPage
      title={evaluation.title}
      lead={<Lead {...subject} />}
      action={<Moves {...subject} draft={draft} sequelOf={sequelOfRelease} />}
      label={t`Evaluation`}
      address={evaluationAddress(evaluation.id)}
      sections={isTemplate(evaluation) ? preparing : [...preparing, ...running]}
    >
      <Standing {...subject} />
      {draft.isChanged && !isOnSettings && (
        <Notice tone="warning">
          <Trans>
            Your changes to the <Link href={evaluationAddress(evaluation.id, "settings")}>settings</Link> are not saved.
          </Trans>
        </Notice>
      )}
    </SectionedPage>
  );
}

function Lead(subject: InCourse) {
  const { course, evaluation } = subject;
  const classroom = classroomOf(subject);
  const facts = [MODE_NAMES[evaluation.mode], ...timesOf(evaluation), ...(evaluation.archived ? [t`Archived`] : [])];
  return (
    <>
      <Link href={courseAddress(course.id)}>{course.name}</Link> ·{" "}
      {classroom ? (
        <Link href={classroomAddress(classroom.id)}>{classroom.name}</Link>
      ) : (
        <Link href={`${courseAddress(course.id)}/templates`}>{t`Templates`}</Link>
      )}{" "}
      · {facts.join(" · ")}
      {classroom && " · "}
      {classroom && <Link href={paperAddress(evaluation.id)}>{t`Give it on paper`}</Link>}
    </>
  );
}
