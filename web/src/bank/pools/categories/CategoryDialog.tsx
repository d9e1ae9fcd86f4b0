import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { type Pool, refreshPools } from "../pools.ts";
import { addressWith } from "../questions/filter.ts";
import { restore } from "../restore.ts";
import { toastWithUndo } from "../undo.ts";
import {
  type Category,
  categoryOptions,
  createCategory,
  deleteCategory,
  placeCategory,
  subtree,
} from "./categories.ts";

interface CategoryDialogProps {
  pool: Pool;
  categories: Category[];
  /** The one to rename, move or delete. Without it, one is made. */
  category: Category | undefined;
  parentId: Category["parentId"];
  onClose(): void;
  onDeleted(): void;
}

export function CategoryDialog({ pool, categories, category, parentId, onClose, onDeleted }: CategoryDialogProps) {
  const own = new Set(category && subtree(categories, category));
  const parents = categories.filter((other) => !own.has(other));

  async function save({ text }: Fields) {
    const place = { name: text("name"), parentId: Number(text("parentId")) || null };
    const { path } = await (category ? placeCategory(pool.id, category, place) : createCategory(pool.id, place));
    await refreshPools();
    onClose();
    toast(category ? t`The category is now “${path}”.` : t`The category “${path}” is made.`);
  }

  const deletion = useMutation({
    mutationFn: (category: Category) => deleteCategory(pool.id, category),
    onSuccess({ trashId }, { name }) {
      navigate(addressWith("category", parentId), { replace: true });
      onDeleted();
      refreshPools();
      const message =
        own.size > 1
          ? t`“${name}” and the categories in it are in the trash. The questions stay.`
          : t`The category “${name}” is in the trash. The questions stay.`;
      toastWithUndo(message, () => restore(trashId));
    },
  });

  return (
    <Dialog title={category ? t`Edit category` : t`New category`} onClose={onClose}>
      {deletion.error && <Notice tone="danger">{deletion.error.message}</Notice>}
      <Form onSubmit={save}>
        <TextField label={t`Name`} name="name" defaultValue={category?.name} autoComplete="off" required />
        <SelectField
          label={t`Inside`}
          name="parentId"
          defaultValue={parentId ?? ""}
          options={categoryOptions(parents, t`No other category`)}
        />
        <DialogActions>
          {category && (
            <Button variant="danger" busy={deletion.isPending} onClick={() => deletion.mutate(category)}>
              {t`Delete`}
            </Button>
          )}
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{category ? t`Save` : t`Add category`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
