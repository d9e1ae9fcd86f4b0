import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { type MouseEvent, useRef, useState } from "react";
import { number } from "../../../platform/language/format.ts";
import { findPeople } from "../../../platform/text/search.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { Fields } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { changeGroup, type Group } from "./groups.ts";
import { StudentName } from "./StudentName.tsx";
import type { Student } from "./students.ts";
import "./GroupDialog.css";

interface GroupDialogProps {
  classroomId: number;
  students: Student[];
  /** As it was when the dialog opened. Without one, it makes one. */
  group?: Group;
  onClose(): void;
}

/** Several addresses or student numbers, as pasted from a sheet, find just those students. */
function find(students: Student[], search: string): Student[] {
  const words = new Set(search.toLowerCase().match(/[^\s,;<>]+/g));
  const named = students.filter(
    ({ email, lmsEmail, studentNumber }) =>
      words.has(email ?? lmsEmail ?? "") || words.has(studentNumber?.toLowerCase() ?? ""),
  );
  return named.length > 1 ? named : findPeople(students, search);
}

export function GroupDialog({ classroomId, students, group, onClose }: GroupDialogProps) {
  const members = new Set(group?.members.map(({ id }) => id));
  const [ticked, setTicked] = useState(members);
  const [search, setSearch] = useState("");
  const lastPressed = useRef<number>(undefined);
  const found = find(students, search);
  const areAllTicked = found.every(({ id }) => ticked.has(id));

  function tick(some: Student[], isTicked: boolean) {
    setTicked((before) => {
      const after = new Set(before);
      for (const { id } of some) after[isTicked ? "add" : "delete"](id);
      return after;
    });
  }

  function tickRange({ id }: Student, { shiftKey, currentTarget }: MouseEvent<HTMLInputElement>) {
    const ends = [id, lastPressed.current].map((end) => found.findIndex((student) => student.id === end));
    if (shiftKey && !ends.includes(-1))
      tick(found.slice(Math.min(...ends), Math.max(...ends) + 1), currentTarget.checked);
    lastPressed.current = id;
  }

  async function save({ text }: Fields) {
    const ids = students.map(({ id }) => id);
    const add = ids.filter((id) => ticked.has(id) && !members.has(id));
    const remove = ids.filter((id) => members.has(id) && !ticked.has(id));
    if (!group && add.length === 0)
      throw new Error(t`Tick at least one student. A group exists while someone is in it.`);
    const { name, added, removed } = await changeGroup(classroomId, { name: group?.name ?? text("name"), add, remove });
    if (removed === 0)
      toast(t`Put ${plural({ count: added }, { one: "# student", other: "# students" })} in “${name}”.`);
    else if (added === 0)
      toast(t`Took ${plural({ count: removed }, { one: "# student", other: "# students" })} out of “${name}”.`);
    else
      toast(
        t`Put ${plural({ count: added }, { one: "# student", other: "# students" })} in “${name}”, and took ${{ removed: number(removed) }} out.`,
      );
  }

  const line = (student: Student) => (
    <Checkbox
      key={student.id}
      checked={ticked.has(student.id)}
      onChange={(isTicked) => tick([student], isTicked)}
      onClick={(event) => tickRange(student, event)}
      label={
        <span>
          <StudentName student={student} />{" "}
          <span className="muted">{student.studentNumber ?? student.email ?? student.lmsEmail}</span>
        </span>
      }
    />
  );
  return (
    <FormDialog
      title={group ? t`Who is in “${{ name: group.name }}”` : t`New group`}
      action={t`Save`}
      onSubmit={save}
      onClose={onClose}
    >
      {!group && <TextField label={t`Name`} name="name" autoComplete="off" required />}
      <TextField
        label={t`Find students`}
        hint={t`You can paste a list of addresses or student numbers. Shift and a click tick a whole range.`}
        type="search"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div className="heading-row">
        <p className="small" role="status">
          <Trans>
            {{ ticked: number(ticked.size) }} of{" "}
            <Plural value={{ count: students.length }} one="# student" other="# students" /> ticked
          </Trans>
        </p>
        <Button small disabled={found.length === 0} onClick={() => tick(found, !areAllTicked)}>
          {areAllTicked && found.length > 0
            ? t`Untick these ${{ count: number(found.length) }}`
            : t`Tick these ${{ count: number(found.length) }}`}
        </Button>
      </div>
      <fieldset className="group-members" aria-label={t`Students`}>
        {found.length === 0 && <p className="muted small">{t`No student matches.`}</p>}
        <ShowMore items={found} first={400}>
          {(shown) => shown.map(line)}
        </ShowMore>
      </fieldset>
    </FormDialog>
  );
}
