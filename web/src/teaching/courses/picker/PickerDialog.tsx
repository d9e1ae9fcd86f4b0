import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";
import { categoryOptions, useCategories } from "../../../bank/pools/categories/categories.ts";
import { useTags } from "../../../bank/pools/pools.ts";
import { questionFilter } from "../../../bank/pools/questions/filter.ts";
import { QUESTION_TYPES } from "../../../bank/questions/registry.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { useDebounced } from "../../../platform/ui/useDebounced.ts";
import type { Course } from "../courses.ts";
import { LinkPoolDialog } from "../LinkPoolDialog.tsx";
import { Candidates, type Picking } from "./Candidates.tsx";
import "./picker.css";

const TYPING_PAUSE_MS = 150;

interface PickerDialogProps {
  course: Course;
  title: string;
  /** The words on the button, for this many picked questions. */
  action(count: number): string;
  /** Those that cannot be picked again. */
  taken?: number[];
  /** Those that are ticked when it opens. */
  initial?: number[];
  /** Gets the questions in the order in which they were picked. The dialog closes once it resolves. */
  onSubmit(questionIds: number[], fields: Fields): Promise<unknown>;
  onClose(): void;
  /** More fields. */
  children?: ReactNode;
}

/** Picks published questions from a course's linked pools. What is picked stays so while the search changes. */
export function PickerDialog({
  course,
  title,
  action,
  taken,
  initial,
  onSubmit,
  onClose,
  children,
}: PickerDialogProps) {
  const [picked, setPicked] = useState<ReadonlySet<number>>(new Set(initial));
  const { poolId, poolField } = usePoolChoice(course);
  if (poolId === undefined) return <LinkPoolDialog course={course} isFirstStep onClose={onClose} />;

  const pick = (ids: number[], isPicked: boolean) =>
    setPicked((before) => {
      const after = new Set(before);
      for (const id of ids) after[isPicked && !taken?.includes(id) ? "add" : "delete"](id);
      return after;
    });

  async function submit(fields: Fields) {
    if (picked.size === 0) throw new Error(t`Tick at least one question.`);
    await onSubmit([...picked], fields);
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      {/* Outside the form, which Enter in the search or in a preview would send. */}
      <div className="picker stack">
        {course.pools.length > 1 && poolField}
        <Search key={poolId} poolId={poolId} picking={{ picked, taken: new Set(taken), pick }} />
      </div>
      <Form onSubmit={submit}>
        {children}
        <FormActions action={action(picked.size)} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

/** One of the course's pools, and the field that chooses it. */
export function usePoolChoice({ pools }: Course) {
  const [chosen, choose] = useState<number>();
  const poolId = chosen ?? pools[0]?.id;
  const options = pools.map(({ id, name }): [string, string] => [String(id), name]);
  const poolField = (
    <SelectField
      label={t`Quiz`}
      options={options}
      value={poolId}
      onChange={({ target }) => choose(Number(target.value))}
    />
  );
  return { poolId, poolField };
}

function Search({ poolId, picking }: { poolId: number; picking: Picking }) {
  const [typed, setTyped] = useState({ search: "", category: "", tag: "", type: "" });
  const search = useDebounced(typed.search, TYPING_PAUSE_MS);
  const filter = questionFilter(new URLSearchParams({ ...typed, search, state: "published" }));
  const categories = useCategories(poolId).data ?? [];
  const tags = (useTags(poolId).data ?? []).map(({ tag }): [string, string] => [tag, tag]);
  const types = Object.entries(QUESTION_TYPES).map(([type, { name }]): [string, string] => [type, name]);
  const wiring = (name: keyof typeof typed) => ({
    hideLabel: true,
    value: typed[name],
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
  });
  return (
    <>
      <search className="picker-filters">
        <TextField
          label={t`Search`}
          type="search"
          placeholder={t`Search questions and answers`}
          {...wiring("search")}
        />
        <SelectField
          label={t`Category`}
          options={categoryOptions(categories, t`Any category`)}
          {...wiring("category")}
        />
        <SelectField label={t`Tag`} options={[["", t`Any tag`], ...tags]} {...wiring("tag")} />
        <SelectField label={t`Type`} options={[["", t`Any type`], ...types]} {...wiring("type")} />
      </search>
      <Candidates poolId={poolId} filter={filter} picking={picking} />
    </>
  );
}
