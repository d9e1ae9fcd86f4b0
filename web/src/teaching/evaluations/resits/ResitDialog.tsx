import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { Choices } from "../../../platform/ui/Choices.tsx";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { StudentPicker } from "../../classrooms/StudentPicker.tsx";
import { changed } from "../../courses/courses.ts";
import { type Evaluation, evaluationAddress, evaluationQuery } from "../evaluations.ts";
import { RESIT_COUNTS } from "../settings/choices.ts";

const RESIT = "/app/api/evaluations/{id}/resit";
const REASONS = { absent: t`Absent`, failed: t({ message: "Failed", context: "student" }) };

interface ResitDialogProps {
  evaluation: Evaluation;
  /** All those whom it was for. */
  students: { id: number; name: string; email: string | null }[];
  onClose(): void;
}

export function ResitDialog({ evaluation, students, onClose }: ResitDialogProps) {
  const [, navigate] = useLocation();
  const [picked, setPicked] = useState<number[]>();
  const [counts, setCounts] = useState<NonNullable<Evaluation["resitCounts"]>>("better");
  const proposed = useQuery({
    queryKey: [...evaluationQuery(evaluation.id).queryKey, "resit"],
    queryFn: () => reply(api.GET(RESIT, byId(evaluation.id))),
    gcTime: 0,
  });
  const reasons = new Map(proposed.data?.map(({ id, reason }) => [id, REASONS[reason]]));
  const studentIds = picked ?? [...reasons.keys()];

  async function create({ text }: Fields) {
    if (studentIds.length === 0) throw new Error(t`Choose at least one student.`);
    const body = { studentIds, counts, title: text("title") };
    const { id } = await changed(api.POST(RESIT, { ...byId(evaluation.id), body }));
    navigate(evaluationAddress(id));
    toast(t`This is the resit, as a draft. Change its questions, and give it its times under Settings.`);
  }

  return (
    <Dialog title={t`Make a resit`} onClose={onClose}>
      <Loaded query={proposed}>
        {() => (
          <Form onSubmit={create}>
            <p className="muted small">
              {reasons.size > 0 ? t`Those who were absent or failed are ticked.` : t`Nobody was absent or failed.`}{" "}
              {t`The resit is a draft with the same questions and no dates, so change any that students have seen.`}
            </p>
            <StudentPicker
              legend={t`Students`}
              students={students}
              chosen={studentIds}
              note={({ id }) => reasons.get(id)}
              onChange={setPicked}
            />
            <Choices
              legend={t`Its grade takes the first one’s place`}
              inline
              choices={RESIT_COUNTS}
              value={counts}
              onChange={setCounts}
            />
            <TextField
              label={t`Title`}
              name="title"
              defaultValue={`${evaluation.title} ${t`(resit)`}`}
              autoComplete="off"
              required
            />
            <FormActions action={t`Create draft`} onCancel={onClose} />
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
