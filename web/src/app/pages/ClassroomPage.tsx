import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { lazy } from "react";
import { Link, useParams } from "wouter";
import { lmsQuery, type Tie } from "../../edge/lms/lms.ts";
import { api, type BodyOf, byId, reply } from "../../platform/api/client.ts";
import { TextField } from "../../platform/ui/Field.tsx";
import { Found, SectionedPage } from "../../platform/ui/SectionedPage.tsx";
import { classroomAddress, classroomKey, type Place } from "../../teaching/classrooms/classrooms.ts";
import { Roster } from "../../teaching/classrooms/roster/Roster.tsx";
import { ArchiveOrDelete } from "../../teaching/courses/Archive.tsx";
import { changed, courseAddress, courseQuery, isOwner } from "../../teaching/courses/courses.ts";
import { RenameCard } from "../../teaching/courses/ManageCourse.tsx";
import { EvaluationList } from "../../teaching/evaluations/EvaluationList.tsx";

const CopyClassroom = lazy(() => import("../../teaching/evaluations/copies/CopyClassroom.tsx"));
const Decks = lazy(() => import("../../teaching/classrooms/Decks.tsx"));
const GradebookTab = lazy(() => import("../../teaching/grading/gradebook/GradebookTab.tsx"));
const LmsTab = lazy(() => import("../../edge/lms/LmsTab.tsx"));

export default function ClassroomPage() {
  const id = Number(useParams().id);
  const classroom = useQuery({
    queryKey: classroomKey(id),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}", byId(id))),
  });
  const course = useQuery(courseQuery(classroom.data?.courseId));
  const lms = useQuery(lmsQuery(id));
  return (
    <Found query={classroom}>
      {(classroom) => (
        <Found query={course}>
          {(course) => (
            <Found query={lms}>{({ tie }) => <Sections course={course} classroom={classroom} tie={tie} />}</Found>
          )}
        </Found>
      )}
    </Found>
  );
}

function Sections({ tie, ...place }: Place & { tie: Tie | null }) {
  const { course, classroom } = place;
  return (
    <SectionedPage
      title={classroom.name}
      lead={
        <>
          <Link href={courseAddress(course.id)}>{course.name}</Link> ·{" "}
          {plural({ count: classroom.studentCount }, { one: "# student", other: "# students" })}
          {classroom.archived && ` · ${t`Archived`}`}
        </>
      }
      label={t`Classroom`}
      address={classroomAddress(classroom.id)}
      sections={[
        { title: t`Evaluations`, content: <EvaluationList {...place} /> },
        { path: "roster", title: t`Roster`, content: <Roster {...place} isTied={tie !== null} /> },
        { path: "decks", title: t`Decks`, content: <Decks {...place} /> },
        { path: "gradebook", title: t`Gradebook`, content: <GradebookTab {...place} /> },
        ...(tie ? [{ path: "lms", title: "LMS", content: <LmsTab {...place} tie={tie} /> }] : []),
        { path: "manage", title: t`Manage`, content: <Manage {...place} /> },
      ]}
    />
  );
}

function Manage({ course, classroom }: Place) {
  const { id, name, archived } = classroom;
  const change = (body: BodyOf<"/app/api/classrooms/{id}", "patch">) =>
    changed(api.PATCH("/app/api/classrooms/{id}", { ...byId(id), body }));
  return (
    <>
      <RenameCard rename={({ text }) => change({ name: text("name") })}>
        <TextField label={t`Name`} name="name" defaultValue={name} autoComplete="off" required />
      </RenameCard>
      <CopyClassroom course={course} classroom={classroom} />
      {isOwner(course) && (
        <ArchiveOrDelete
          kind="classroom"
          name={name}
          archived={archived}
          parent={courseAddress(course.id)}
          setArchived={(archived) => change({ archived })}
          remove={() => reply(api.DELETE("/app/api/classrooms/{id}", byId(id)))}
        />
      )}
    </>
  );
}
