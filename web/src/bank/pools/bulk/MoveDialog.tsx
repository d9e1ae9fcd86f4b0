import { plural, t } from "@lingui/core/macro";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { SelectField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { categoryOptions, useCategories } from "../categories/categories.ts";
import { type BulkDialogProps, changeMany, movedTo } from "./bulk.ts";

export function MoveDialog({ pool, ids, onClose, onDone }: BulkDialogProps) {
  const categories = useCategories(pool.id).data ?? [];

  async function move({ text }: Fields) {
    const category = categories.find(({ id }) => String(id) === text("categoryId"));
    await changeMany(pool.id, { action: "move", ids, categoryId: category?.id ?? null }, (moved) =>
      movedTo(moved, category?.path),
    );
    onDone();
  }

  return (
    <Dialog
      title={plural({ count: ids.length }, { one: "Move # question", other: "Move # questions" })}
      onClose={onClose}
    >
      <Form onSubmit={move}>
        <SelectField
          label={t`To the category`}
          name="categoryId"
          options={categoryOptions(categories, t`No category`)}
          hint={categories.length === 0 && t`This quiz has no categories yet. Make one beside the list.`}
        />
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Move`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
