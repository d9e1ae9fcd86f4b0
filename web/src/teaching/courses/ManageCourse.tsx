import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { api, type BodyOf, byId, reply } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { ArchiveOrDelete } from "./Archive.tsx";
import { CourseZoneCard } from "./CourseZoneCard.tsx";
import { type Course, changed } from "./courses.ts";

export function CourseFields({ course }: { course?: Course }) {
  return (
    <>
      <TextField label={t`Name`} name="name" defaultValue={course?.name} autoComplete="off" required />
      <TextField
        label={t({ message: "Code", context: "of a course" })}
        hint={t`As CS-101.`}
        name="code"
        defaultValue={course?.code}
        autoComplete="off"
        required
      />
    </>
  );
}

export function RenameCard({ rename, children }: { rename(fields: Fields): Promise<unknown>; children: ReactNode }) {
  return (
    <Card title={t`Rename`}>
      <Form onSubmit={(fields) => rename(fields).then(() => toast(t`It is renamed.`))}>
        <div className="columns">{children}</div>
        <div className="cluster">
          <SubmitButton>{t`Rename`}</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

export function ManageCourse({ course }: { course: Course }) {
  const { id, name, archived } = course;
  const change = (body: BodyOf<"/app/api/courses/{id}", "patch">) =>
    changed(api.PATCH("/app/api/courses/{id}", { ...byId(id), body }));
  return (
    <>
      <RenameCard rename={({ text }) => change({ name: text("name"), code: text("code") })}>
        <CourseFields course={course} />
      </RenameCard>
      <CourseZoneCard course={course} />
      <ArchiveOrDelete
        kind="course"
        name={name}
        archived={archived}
        parent="/courses"
        setArchived={(archived) => change({ archived })}
        remove={() => reply(api.DELETE("/app/api/courses/{id}", byId(id)))}
      />
    </>
  );
}
