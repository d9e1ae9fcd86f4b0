import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { useMe } from "../../identity/account/session.ts";
import { deviceTimeZone } from "../../identity/account/timeZone.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { ArchivableList } from "./Archive.tsx";
import { courseAddress, coursesQuery, isOwner, STAFF_ROLE_NAMES } from "./courses.ts";
import { CourseFields } from "./ManageCourse.tsx";
import { isUnknownZone } from "./timeZone.ts";

export default function CoursesPage() {
  const courses = useQuery(coursesQuery);
  const { role, launchedFrom } = useMe();
  if (role === "student") return <NotFoundPage />;
  const lead = launchedFrom && t`You came from ${launchedFrom}, so only the courses that are tied to it are here.`;
  const action = !launchedFrom && (
    <DialogButton variant="primary" icon="plus" dialog={(close) => <NewCourseDialog onClose={close} />}>
      {t`New course`}
    </DialogButton>
  );
  return (
    <Page title={t`Your courses`} lead={lead} action={action}>
      <Card>
        <Loaded query={courses}>
          {(courses) => (
            <ArchivableList items={courses} row={(course) => <CourseRow key={course.id} course={course} />}>
              <EmptyState icon="people" title={t`No courses yet`}>
                {t`A course holds your classrooms, their exams and their grades, year after year.`}{" "}
                <a href="/docs/teaching">{t`Read how to run an exam.`}</a>
              </EmptyState>
            </ArchivableList>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function CourseRow({ course }: { course: Schemas["Course"] }) {
  return (
    <Row
      title={<Link href={courseAddress(course.id)}>{course.name}</Link>}
      badges={!isOwner(course) && <Badge>{STAFF_ROLE_NAMES[course.role]}</Badge>}
    >
      {course.code}
    </Row>
  );
}

function NewCourseDialog({ onClose }: { onClose(): void }) {
  const [, navigate] = useLocation();

  async function create({ text }: Fields) {
    const make = (timeZone?: string) =>
      reply(api.POST("/app/api/courses", { body: { name: text("name"), code: text("code"), timeZone } }));
    const { id } = await make(deviceTimeZone()).catch((refusal) =>
      isUnknownZone(refusal) ? make() : Promise.reject(refusal),
    );
    navigate(courseAddress(id));
  }

  return (
    <FormDialog title={t`New course`} action={t`Create course`} onSubmit={create} onClose={onClose}>
      <CourseFields />
    </FormDialog>
  );
}
