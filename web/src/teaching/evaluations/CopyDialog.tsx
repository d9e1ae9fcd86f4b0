import { Link, useLocation } from "wouter";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { type Course, courseAddress } from "../courses/courses.ts";
import { copy, evaluationAddress, itemSaves, type Summary } from "./evaluations.ts";
import type { SettingsDraft } from "./settings/draft.ts";

const PURPOSES = {
  use: { title: "Use in a classroom", action: "Create draft" },
  copy: { title: "Copy to a classroom", action: "Create draft" },
  template: { title: "Save as a template", action: "Create template" },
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

  async function create({ text }: Fields) {
    draft?.requireSaved();
    const classroomId = needsClassroom ? Number(text("classroomId")) : undefined;
    await itemSaves.get(original.id);
    const { id } = await copy(original.id, { classroomId, title: text("title") });
    navigate(evaluationAddress(id));
    toast(`This is the new ${needsClassroom ? "draft" : "template"}. The original stays as it was.`);
  }

  if (needsClassroom && classrooms.length === 0) {
    return (
      <Dialog title={PURPOSES[purpose].title} onClose={onClose}>
        <p>
          This course has no classroom to put it in. <Link href={courseAddress(course.id)}>Make one</Link> first.
        </p>
      </Dialog>
    );
  }
  return (
    <FormDialog {...PURPOSES[purpose]} onSubmit={create} onClose={onClose}>
      {needsClassroom && (
        <SelectField
          label="Classroom"
          name="classroomId"
          options={classrooms.map(({ id, name }) => [String(id), name])}
        />
      )}
      <TextField
        label="Title"
        hint="The copy has the same questions, corrections and settings, but no dates."
        name="title"
        defaultValue={original.title}
        autoComplete="off"
        required
      />
    </FormDialog>
  );
}
