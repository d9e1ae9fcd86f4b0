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
              <Link href="/courses">Courses</Link> · {course.code}
              {course.archived && " · Archived"}
            </>
          }
          label="Course"
          address={courseAddress(course.id)}
          sections={[
            { title: "Classrooms", content: <Classrooms course={course} /> },
            { path: "templates", title: "Templates", content: <EvaluationList course={course} /> },
            { path: "quizzes", title: "Quizzes", content: <LinkedPools course={course} /> },
            { path: "staff", title: "Staff", content: <Staff course={course} /> },
            ...(isOwner(course)
              ? [{ path: "manage", title: "Manage", content: <ManageCourse course={course} /> }]
              : []),
          ]}
        />
      )}
    </Found>
  );
}
