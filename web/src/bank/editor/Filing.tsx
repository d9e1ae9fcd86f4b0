import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { useCategories } from "../pools/categories/categories.ts";
import { useTags } from "../pools/pools.ts";
import { createCategory } from "./calls.ts";
import { NameField } from "./NameField.tsx";
import { TagsField } from "./TagsField.tsx";
import type { Work } from "./work.ts";

interface FilingProps {
  poolId: number;
  work: Work;
  onChange(change: Partial<Work>): void;
}

/** Where in its pool a question is found. */
export function Filing({ poolId, work: { name, categoryId, tags }, onChange }: FilingProps) {
  const [isAdding, setAdding] = useState(false);
  const categories = useCategories(poolId);
  const known = useTags(poolId);
  const options = (categories.data ?? []).map(({ id, path }): [string, string] => [String(id), path]);
  // The field must not show "None" while it holds a category that has not come yet, or is gone.
  const unlisted: typeof options =
    categoryId && !categories.data?.some(({ id }) => id === categoryId)
      ? [[String(categoryId), categories.isFetching ? "…" : t`A removed category`]]
      : [];

  async function add({ text }: Fields) {
    const { id } = await createCategory(poolId, { name: text("name"), parentId: Number(text("parentId")) || null });
    onChange({ categoryId: id });
    setAdding(false);
  }

  return (
    <div className="columns">
      <div className="stack tight">
        <SelectField
          label={t`Category`}
          name="categoryId"
          options={[["", t({ message: "None", context: "category" })], ...options, ...unlisted]}
          value={categoryId ?? ""}
          onChange={({ target }) => onChange({ categoryId: Number(target.value) || null })}
        />
        <div className="for-editing">
          <Button variant="quiet" small icon="plus" onClick={() => setAdding(true)}>
            {t`New category`}
          </Button>
        </div>
      </div>
      <div className="stack tight">
        <TagsField
          tags={tags}
          known={known.data?.map(({ tag }) => tag) ?? []}
          onChange={(tags) => onChange({ tags })}
        />
        <NameField name={name} onChange={(name) => onChange({ name })} />
      </div>
      {isAdding && (
        <Dialog title={t`New category`} onClose={() => setAdding(false)}>
          <Form onSubmit={add}>
            <TextField label={t`Name`} name="name" autoComplete="off" required />
            {options.length > 0 && (
              <SelectField label={t`Inside`} name="parentId" options={[["", t`No other`], ...options]} />
            )}
            <DialogActions>
              <Button onClick={() => setAdding(false)}>{t`Cancel`}</Button>
              <SubmitButton>{t`Create category`}</SubmitButton>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
