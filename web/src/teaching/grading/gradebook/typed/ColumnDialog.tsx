import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { api, byId } from "../../../../platform/api/client.ts";
import { TextField } from "../../../../platform/ui/Field.tsx";
import type { Fields } from "../../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../../platform/ui/FormDialog.tsx";
import { figure } from "../../../evaluations/settings/values.ts";
import { changed, gradebookAddress, type TypedColumn } from "../gradebook.ts";

interface ColumnDialogProps {
  classroomId: number;
  /** Without one, it makes a new column. */
  column?: TypedColumn;
  onClose(): void;
}

export function ColumnDialog({ classroomId: id, column, onClose }: ColumnDialogProps) {
  const [, navigate] = useLocation();
  async function save({ text }: Fields) {
    const body = { title: text("title"), maximum: figure("maximum", text("maximum")) };
    if (!column) {
      const made = await changed(id, api.POST("/app/api/classrooms/{id}/columns", { ...byId(id), body }));
      return navigate(gradebookAddress(id, made.id));
    }
    const params = { path: { id, columnId: column.id } };
    await changed(id, api.PATCH("/app/api/classrooms/{id}/columns/{columnId}", { params, body }));
  }
  return (
    <FormDialog
      title={column ? t`Change ${{ title: column.title }}` : t`Add a typed column`}
      action={column ? t`Save` : t`Add`}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label={t`Title`} name="title" defaultValue={column?.title} autoComplete="off" required />
      <TextField
        label={t`Maximum points`}
        name="maximum"
        defaultValue={column?.maximum}
        inputMode="decimal"
        autoComplete="off"
        required
        hint={
          column
            ? t`The points that are typed stay, so another maximum changes their percentages.`
            : t`Next you type each student’s points, or import them. Students see nothing until an owner releases them.`
        }
      />
    </FormDialog>
  );
}
