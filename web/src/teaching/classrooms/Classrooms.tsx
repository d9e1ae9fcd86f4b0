import { plural, t } from "@lingui/core/macro";
import { Link, useLocation } from "wouter";
import { api, byId } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { ArchivableList } from "../courses/Archive.tsx";
import { type Course, changed } from "../courses/courses.ts";
import { type Classroom, classroomAddress, rosterAddress } from "./classrooms.ts";

export function Classrooms({ course }: { course: Course }) {
  const [, navigate] = useLocation();

  async function create({ text }: Fields) {
    const body = { name: text("name") };
    const { id } = await changed(api.POST("/app/api/courses/{id}/classrooms", { ...byId(course.id), body }));
    navigate(rosterAddress(id));
  }

  const dialog = (close: () => void) => (
    <FormDialog title={t`New classroom`} action={t`Create classroom`} onSubmit={create} onClose={close}>
      <TextField
        label={t`Name`}
        hint={t`As “Autumn, group B”. Its students see it.`}
        name="name"
        autoComplete="off"
        required
      />
    </FormDialog>
  );
  const row = ({ id, name, studentCount }: Classroom) => (
    <Row key={id} title={<Link href={classroomAddress(id)}>{name}</Link>}>
      {plural({ count: studentCount }, { one: "# student", other: "# students" })}
    </Row>
  );
  return (
    <Card
      title={t`Classrooms`}
      description={t`Each has its own students, exams and gradebook.`}
      action={
        <DialogButton variant="primary" icon="plus" dialog={dialog}>
          {t`New classroom`}
        </DialogButton>
      }
    >
      <ArchivableList items={course.classrooms} row={row}>
        <EmptyState icon="people" title={t`No classrooms yet`}>
          {t`Make one for each group that takes this course, and import its class list.`}
        </EmptyState>
      </ArchivableList>
    </Card>
  );
}
