import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Link, useLocation } from "wouter";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { type Course, courseAddress } from "../courses/courses.ts";
import { adoptZone } from "../courses/timeZone.ts";
import { MovedDates } from "./copies/MovedDates.tsx";
import { nextInSeries } from "./copies/nextName.ts";
import { copy, datesOf, evaluationAddress, itemSaves, type Summary } from "./evaluations.ts";
import type { SettingsDraft } from "./settings/draft.ts";

const PURPOSES = {
  use: { title: t`Use in a classroom`, action: t`Create draft` },
  copy: { title: t`Copy to a classroom`, action: t`Create draft` },
  repeat: { title: t`Repeat a week later`, action: t`Create draft` },
  template: { title: t`Save as a template`, action: t`Create template` },
};

interface CopyDialogProps {
  course: Course;
  original: Summary;
  draft?: SettingsDraft;
  purpose: keyof typeof PURPOSES;
  onClose(): void;
}

export function CopyDialog({ course, original, draft, purpose, onClose }: CopyDialogProps) {
  const [, navigate] = useLocation();
  const classrooms = course.classrooms.filter(({ archived }) => !archived);
  const needsClassroom = purpose !== "template";
  const repeats = purpose === "repeat";
  const movesDates = needsClassroom && datesOf(original).length > 0;

  async function create({ text }: Fields) {
    draft?.requireSaved();
    const classroomId = needsClassroom ? Number(text("classroomId") || original.classroomId) : undefined;
    const daysLater = text("daysLater") ? Number(text("daysLater")) : undefined;
    if (daysLater) await adoptZone(course);
    await itemSaves.get(original.id);
    const { id } = await copy(original.id, { classroomId, daysLater, title: text("title") });
    navigate(evaluationAddress(id));
    toast(
      needsClassroom
        ? t`This is the new draft. The original stays as it was.`
        : t`This is the new template. The original stays as it was.`,
    );
  }

  if (needsClassroom && classrooms.length === 0) {
    return (
      <Dialog title={PURPOSES[purpose].title} onClose={onClose}>
        <p>
          <Trans>
            This course has no classroom to put it in. <Link href={courseAddress(course.id)}>Make one</Link> first.
          </Trans>
        </p>
      </Dialog>
    );
  }
  return (
    <FormDialog {...PURPOSES[purpose]} onSubmit={create} onClose={onClose}>
      {needsClassroom && !repeats && (
        <SelectField
          label={t`Classroom`}
          name="classroomId"
          options={classrooms.map(({ id, name }) => [String(id), name])}
        />
      )}
      <TextField
        label={t`Title`}
        hint={
          movesDates
            ? t`The copy has the same questions, corrections and settings.`
            : t`The copy has the same questions, corrections and settings, but no dates.`
        }
        name="title"
        defaultValue={repeats ? nextInSeries(original.title) : original.title}
        autoComplete="off"
        required
      />
      {movesDates && <MovedDates course={course} original={original} days={repeats ? 7 : undefined} />}
    </FormDialog>
  );
}
