import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "react";
import { Link } from "wouter";
import { serverNow } from "../../../platform/api/clock.ts";
import { DAY, MINUTE } from "../../../platform/text/time.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { SelectField } from "../../../platform/ui/Field.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { rosterAddress } from "../../classrooms/classrooms.ts";
import { groupsOf } from "../../classrooms/roster/groups.ts";
import type { Student } from "../../classrooms/roster/students.ts";
import { StudentPicker } from "../../classrooms/StudentPicker.tsx";
import { adoptZone, zoneOf } from "../../courses/timeZone.ts";
import type { InCourse } from "../evaluations.ts";
import { KEYS_WARNING, showsKeysEarly } from "./KeysWarning.tsx";
import type { SittingTask } from "./SittingDialogs.tsx";
import { type Audience, type Exception, isAmong, keyOf, nameOf, saveException } from "./sittings.ts";
import { TermFields } from "./TermFields.tsx";
import { readTerms, termsOf, withinOne } from "./terms.ts";

interface ExceptionDialogProps extends InCourse {
  classroomId: number;
  roster: Student[];
  audience: Audience | null;
  exceptions: Exception[];
  task: SittingTask;
  onClose(): void;
}

/** What the fields hold at first. A student who is let in has from now until this time tomorrow. */
function proposal(task: SittingTask, exceptions: Exception[]): Exception {
  if (task.kind === "change") return task.exception;
  if (task.kind !== "letIn") return {};
  const { studentId } = task;
  const closesAt = new Date(Math.ceil((serverNow() + DAY) / MINUTE) * MINUTE).toISOString();
  return { ...exceptions.find((one) => one.studentId === studentId), studentId, closesAt };
}

export function ExceptionDialog(props: ExceptionDialogProps) {
  const { course, evaluation, classroomId, roster, audience, exceptions, task, onClose } = props;
  const zone = zoneOf(evaluation);
  const [first] = useState(() => proposal(task, exceptions));
  const [terms, setTerms] = useState(() => termsOf(first, zone));
  const [holder, setHolder] = useState({ group: first.group, studentId: first.studentId });
  // Who has one already is changed from the list. These are fixed, so that saving does not change the dialog as it closes.
  const [taken] = useState(() => new Set(exceptions.map(keyOf)));
  const students = roster.filter((one) => isAmong(audience, one) && !taken.has(keyOf({ studentId: one.id })));
  const groups = groupsOf(roster).filter(({ name }) => !taken.has(keyOf({ group: name })));
  const name = nameOf(holder, roster);

  async function save() {
    if (!holder.group && !holder.studentId) throw new Error(t`Choose a student.`);
    const set = readTerms(terms, first, zone);
    if (Object.values(set).every((value) => value === undefined)) throw new Error(t`Fill in what differs for them.`);
    await adoptZone(course);
    await saveException(evaluation.id, holder, { ...holder, ...set }).catch(withinOne);
    toast(task.kind === "letIn" ? t`${name} is let in.` : t`The exception for ${name} is saved.`);
  }

  const title = {
    group: evaluation.mode === "exam" ? t`A sitting for a group` : t`An exception for a group`,
    student: t`An exception for a student`,
    letIn: t`Let ${name} in`,
  }[task.kind as string];
  if (task.kind === "group" && groups.length === 0) {
    return (
      <Dialog title={t`There is no group to choose`} onClose={onClose}>
        <p>
          <Trans>
            Put the students who sit together in a new group on the{" "}
            <Link href={rosterAddress(classroomId)}>roster</Link>, or import the class list with a column “Group”.
          </Trans>
        </p>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={title ?? t`The exception for ${name}`}
      action={task.kind === "letIn" ? t`Let in` : t`Save`}
      onSubmit={save}
      onClose={onClose}
    >
      {task.kind === "group" && (
        <SelectField
          label={t`Group`}
          name="group"
          required
          options={[
            ["", t`Choose…`],
            ...groups.map(({ name, members }): [string, string] => [
              name,
              t`${name} (${plural({ count: members.length }, { one: "# student", other: "# students" })})`,
            ]),
          ]}
          value={holder.group ?? ""}
          onChange={({ target }) => setHolder({ group: target.value, studentId: undefined })}
        />
      )}
      {task.kind === "student" && (
        <StudentPicker
          legend={t`Student`}
          single
          students={students}
          chosen={holder.studentId ? [holder.studentId] : []}
          onChange={([studentId]) => setHolder({ group: undefined, studentId })}
        />
      )}
      {task.kind === "letIn" && (
        <p>{t`They can begin at once, and until the close below, unless you set a later opening.`}</p>
      )}
      <TermFields evaluation={evaluation} terms={terms} onChange={setTerms} isOwn={!!holder.studentId} />
      {showsKeysEarly(evaluation) ? (
        <Notice tone="warning">{KEYS_WARNING}</Notice>
      ) : (
        evaluation.mode === "exam" && (
          <p className="muted small">
            {t`They get the same questions as the others. The results cannot be released until they have had their turn.`}
          </p>
        )
      )}
    </FormDialog>
  );
}
