import { TextField } from "../../../platform/ui/Field.tsx";
import type { Fields } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { addStudent, changeStudent, isInvited, type Student } from "./students.ts";

interface StudentDialogProps {
  classroomId: number;
  /** Without one, it adds one. */
  student?: Student;
  onClose(): void;
}

export function StudentDialog({ classroomId, student, onClose }: StudentDialogProps) {
  function save({ text }: Fields) {
    const line = { name: text("name"), email: text("email"), extraTime: Number(text("extraTime")) };
    return student ? changeStudent(classroomId, student, line) : addStudent(classroomId, line);
  }

  return (
    <FormDialog
      title={student ? `Edit ${student.name}` : "Add a student"}
      action={student ? "Save" : "Add"}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" name="name" defaultValue={student?.name} autoComplete="off" required />
      <TextField
        label="Email address"
        hint={
          student?.claimedBy
            ? "Changing it frees the line from the account that has joined."
            : student && isInvited(student) && "Changing it ends their invitation."
        }
        name="email"
        type="email"
        defaultValue={student?.email}
        autoComplete="off"
        required
      />
      <TextField
        label="Extra time, in percent"
        hint="25 makes 75 minutes of 60. It holds at once, also for an exam that is running."
        name="extraTime"
        type="number"
        min={0}
        max={400}
        defaultValue={student?.extraTime || ""}
      />
    </FormDialog>
  );
}
