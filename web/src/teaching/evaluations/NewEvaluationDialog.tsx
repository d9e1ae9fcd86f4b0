import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, byId, reply } from "../../platform/api/client.ts";
import { Choices } from "../../platform/ui/Choices.tsx";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import type { Classroom } from "../classrooms/classrooms.ts";
import type { Course } from "../courses/courses.ts";
import { copy, type Evaluation, evaluationAddress, listQuery } from "./evaluations.ts";
import { MODES } from "./settings/choices.ts";

interface NewEvaluationDialogProps {
  course: Course;
  /** Without one, it makes a template. */
  classroom?: Classroom;
  onClose(): void;
}

export function NewEvaluationDialog({ course, classroom, onClose }: NewEvaluationDialogProps) {
  const [, navigate] = useLocation();
  const [mode, setMode] = useState<Evaluation["mode"]>("exam");
  const [templateId, setTemplateId] = useState("");
  const templates = useQuery(listQuery(course.id)).data?.filter(({ archived }) => !archived) ?? [];
  const template = templates.find(({ id }) => String(id) === templateId);

  function create(title: string) {
    const body = { title, mode };
    if (template) return copy(template.id, { classroomId: classroom?.id, title: title || undefined });
    if (classroom) return reply(api.POST("/app/api/classrooms/{id}/evaluations", { ...byId(classroom.id), body }));
    return reply(api.POST("/app/api/courses/{id}/templates", { ...byId(course.id), body }));
  }

  return (
    <FormDialog
      title={classroom ? t`New evaluation` : t`New template`}
      action={classroom ? t`Create draft` : t`Create template`}
      onSubmit={async ({ text }: Fields) => navigate(evaluationAddress((await create(text("title"))).id))}
      onClose={onClose}
    >
      <TextField label={t`Title`} name="title" placeholder={template?.title} autoComplete="off" required={!template} />
      {templates.length > 0 && (
        <SelectField
          label={t`Template`}
          options={[
            ["", t({ message: "None", context: "template" })],
            ...templates.map(({ id, title }): [string, string] => [String(id), title]),
          ]}
          value={templateId}
          onChange={({ target }) => setTemplateId(target.value)}
        />
      )}
      {!template && <Choices legend={t`Kind`} choices={MODES} value={mode} onChange={setMode} />}
    </FormDialog>
  );
}
