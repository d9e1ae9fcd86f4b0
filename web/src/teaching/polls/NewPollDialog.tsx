import { t } from "@lingui/core/macro";
import { useQueries, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { SelectField } from "../../platform/ui/Field.tsx";
import type { Fields } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { courseQuery, coursesQuery } from "../courses/courses.ts";
import { useCreatePoll } from "./polls.ts";
import { QuestionChoice } from "./QuestionChoice.tsx";

/** Without a `questionId`, it lets the teacher pick the question. */
export function NewPollDialog({ questionId, onClose }: { questionId?: number; onClose(): void }) {
  const [picked, pick] = useState(questionId);
  const classrooms = useClassrooms();
  const create = useCreatePoll();

  async function submit({ text }: Fields) {
    if (!picked) throw new Error(t`Pick a question first.`);
    await create({ questionId: picked, classroomId: Number(text("classroomId")) || null });
  }
  return (
    <FormDialog title={t`New poll`} action={t`Create poll`} onSubmit={submit} onClose={onClose}>
      {!questionId && <QuestionChoice value={picked} onChange={pick} />}
      <SelectField
        label={t`Who may vote`}
        name="classroomId"
        options={[["", t`Anyone with the code`], ...classrooms]}
        hint={classrooms.length > 0 && t`A classroom’s students have to sign in.`}
      />
    </FormDialog>
  );
}

function useClassrooms(): [id: string, name: string][] {
  const courses = useQuery(coursesQuery).data ?? [];
  const details = useQueries({ queries: courses.filter(({ archived }) => !archived).map(({ id }) => courseQuery(id)) });
  return details.flatMap(({ data: course }) =>
    (course?.classrooms ?? [])
      .filter(({ archived }) => !archived)
      .map(({ id, name }): [string, string] => [
        String(id),
        t`${{ classroomName: name }} (${{ courseName: course?.name ?? "" }})`,
      ]),
  );
}
