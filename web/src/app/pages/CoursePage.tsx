import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "wouter";
import { Found, SectionedPage } from "../../platform/ui/SectionedPage.tsx";
import { Classrooms } from "../../teaching/classrooms/Classrooms.tsx";
import { courseAddress, courseQuery, isOwner } from "../../teaching/courses/courses.ts";
import { LinkedPools } from "../../teaching/courses/LinkedPools.tsx";
import { ManageCourse } from "../../teaching/courses/ManageCourse.tsx";
import { Staff } from "../../teaching/courses/Staff.tsx";
import { EvaluationList } from "../../teaching/evaluations/EvaluationList.tsx";

export default function CoursePage() {
  return (
    <Found query={useQuery(courseQuery(Number(useParams().id)))}>
      {(course) => (
        <SectionedPage
          title={course.name}
          lead={
            <>
              <Link href="/courses">{t`Courses`}</Link> · {course.code}
              {course.archived && " · Archived"}
            </>
          }
          label={t`Course`}
          address={courseAddress(course.id)}
          sections={[
            { title: t`Classrooms`, content: <Classrooms course={course} /> },
            { path: "templates", title: t`Templates`, content: <EvaluationList course={course} /> },
            { path: "quizzes", title: t`Quizzes`, content: <LinkedPools course={course} /> },
            { path: "staff", title: t`Staff`, content: <Staff course={course} /> },
            ...(isOwner(course)
              ? [{ path: "manage", title: t`Manage`, content: <ManageCourse course={course} /> }]
              : []),
          ]}
        />
      )}
    </Found>
  );
}
