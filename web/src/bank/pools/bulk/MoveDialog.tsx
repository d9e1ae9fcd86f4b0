import { count } from "../../../platform/text/count.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { SelectField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { categoryOptions, useCategories } from "../categories/categories.ts";
import { type BulkDialogProps, changeMany, movedTo } from "./bulk.ts";

export function MoveDialog({ pool, ids, onClose, onDone }: BulkDialogProps) {
  const categories = useCategories(pool.id).data ?? [];
  const questions = count(ids.length, "question");

  async function move({ text }: Fields) {
    const category = categories.find(({ id }) => String(id) === text("categoryId"));
    await changeMany(pool.id, { action: "move", ids, categoryId: category?.id ?? null }, (moved) =>
      movedTo(moved, category?.path),
    );
    onDone();
  }

  return (
    <Dialog title={`Move ${questions}`} onClose={onClose}>
      <Form onSubmit={move}>
        <SelectField
          label="To the category"
          name="categoryId"
          options={categoryOptions(categories, "No category")}
          hint={categories.length === 0 && "This quiz has no categories yet. Make one beside the list."}
        />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton>Move</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
