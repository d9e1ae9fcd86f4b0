import { t } from "@lingui/core/macro";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { Fields } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { extraTimeText } from "../extraTime.ts";
import { addStudent, changeStudent, isInvited, type Student } from "./students.ts";

interface StudentDialogProps {
  classroomId: number;
  /** Without one, it adds one. */
  student?: Student;
  onClose(): void;
}

function ofChangedAddress(student: Student) {
  if (student.hasJoined && !student.fromLms) return t`Changing it frees the line from the account that has joined.`;
  return isInvited(student) && t`Changing it ends their invitation.`;
}

export function StudentDialog({ classroomId, student, onClose }: StudentDialogProps) {
  const formerGroups = student?.groups.join(", ") ?? "";

  function save({ text }: Fields) {
    const groups = text("groups");
    const line = {
      name: text("name"),
      email: text("email"),
      extraTime: text("extraTime"),
      studentNumber: text("studentNumber"),
      familyName: text("familyName"),
      // Left alone, they are not sent, so that a group that a colleague has just filled keeps this student.
      groups: groups === formerGroups ? undefined : groups.split(/[,;]/).filter((name) => name.trim()),
    };
    return student ? changeStudent(classroomId, student, line) : addStudent(classroomId, line);
  }

  return (
    <FormDialog
      title={student ? t`Edit ${{ name: student.name }}` : t`Add a student`}
      action={student ? t`Save` : t`Add`}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label={t`Name`}
        hint={student?.fromLms && t`A name or a student number that you change here no longer follows the LMS.`}
        name="name"
        defaultValue={student?.name}
        autoComplete="off"
        required
      />
      {!(student?.fromLms && student.email === null) && (
        <TextField
          label={t`Email address`}
          hint={student && ofChangedAddress(student)}
          name="email"
          type="email"
          defaultValue={student?.email ?? ""}
          autoComplete="off"
          required={student?.email !== null}
        />
      )}
      <TextField
        label={t`Extra time`}
        hint={t`As 25% or 1/3, which make 75 or 80 minutes of 60. It holds at once, also for an exam that is running.`}
        name="extraTime"
        defaultValue={student?.extraTime ? extraTimeText(student.extraTime) : ""}
        autoComplete="off"
      />
      <Disclosure
        summary={t`Student number, family name and groups`}
        startsOpen={Boolean(student?.studentNumber || student?.familyName || formerGroups)}
        keepsContent
      >
        <TextField
          label={t`Student number`}
          name="studentNumber"
          defaultValue={student?.studentNumber ?? ""}
          autoComplete="off"
        />
        <TextField
          label={t`Family name`}
          hint={t`Lists are sorted by it. If it is empty, it is taken from the name.`}
          name="familyName"
          defaultValue={student?.familyName ?? ""}
          placeholder={student?.familyName ? undefined : student?.sortedUnder}
          autoComplete="off"
        />
        <TextField
          label={t`Groups`}
          hint={t`Put a comma between two.`}
          name="groups"
          defaultValue={formerGroups}
          autoComplete="off"
        />
      </Disclosure>
    </FormDialog>
  );
}
