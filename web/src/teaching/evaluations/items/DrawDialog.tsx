import { t } from "@lingui/core/macro";
import { categoryOptions, useCategories } from "../../../bank/pools/categories/categories.ts";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import type { Fields } from "../../../platform/ui/Form.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { LinkPoolDialog } from "../../courses/LinkPoolDialog.tsx";
import { usePoolChoice } from "../../courses/picker/PickerDialog.tsx";
import type { InCourse } from "../evaluations.ts";
import { addDraw } from "./items.ts";

export function DrawDialog({ course, evaluation, onClose }: InCourse & { onClose(): void }) {
  const { poolId, poolField } = usePoolChoice(course);
  if (poolId === undefined) return <LinkPoolDialog course={course} isFirstStep onClose={onClose} />;

  const add = ({ text }: Fields) =>
    addDraw(evaluation, { poolId, categoryId: Number(text("category")) || null, count: Number(text("count")) });

  return (
    <FormDialog title={t`Add a random draw`} action={t`Add draw`} onSubmit={add} onClose={onClose}>
      {poolField}
      <CategoryField key={poolId} poolId={poolId} />
      <TextField
        label={t`Number of questions`}
        hint={t`Each student draws their own from those that are published at the start, and never gets one twice.`}
        name="count"
        type="number"
        min={1}
        max={500}
        defaultValue={1}
        required
      />
    </FormDialog>
  );
}

function CategoryField({ poolId }: { poolId: number }) {
  const categories = useCategories(poolId).data ?? [];
  const counted = categories.map((category) => ({ ...category, path: `${category.path} (${category.questionCount})` }));
  return <SelectField label={t`Category`} name="category" options={categoryOptions(counted, t`The whole quiz`)} />;
}
