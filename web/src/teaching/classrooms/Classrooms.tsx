import { Link, useLocation } from "wouter";
import { api, byId } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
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
    <FormDialog title="New classroom" action="Create classroom" onSubmit={create} onClose={close}>
      <TextField
        label="Name"
        hint="As “Autumn, group B”. Its students see it."
        name="name"
        autoComplete="off"
        required
      />
    </FormDialog>
  );
  const row = ({ id, name, studentCount }: Classroom) => (
    <Row key={id} title={<Link href={classroomAddress(id)}>{name}</Link>}>
      {count(studentCount, "student")}
    </Row>
  );
  return (
    <Card
      title="Classrooms"
      description="Each has its own students, exams and gradebook."
      action={
        <DialogButton variant="primary" icon="plus" dialog={dialog}>
          New classroom
        </DialogButton>
      }
    >
      <ArchivableList items={course.classrooms} row={row}>
        <EmptyState icon="people" title="No classrooms yet">
          Make one for each group that takes this course, and import its class list.
        </EmptyState>
      </ArchivableList>
    </Card>
  );
}
