import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Rows } from "../../../bank/questions/editing/Rows.tsx";
import { api, byId } from "../../../platform/api/client.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import type { Place } from "../../classrooms/classrooms.ts";
import { listQuery, type Summary } from "../../evaluations/evaluations.ts";
import { ScaleFields } from "../../evaluations/settings/ScaleFields.tsx";
import { scaleOf, typedScale } from "../../evaluations/settings/values.ts";
import { assigned, categoriesOf, type Draft, draftsOf, EMPTY, type Member } from "./drafts.ts";
import { changed, type Gradebook } from "./gradebook.ts";

interface GradingDialogProps {
  place: Place;
  book: Gradebook;
  onClose(): void;
}

export function GradingDialog(props: GradingDialogProps) {
  const { course, classroom } = props.place;
  const evaluations = useQuery(listQuery(course.id, classroom.id));
  return (
    <Dialog title={t`Categories of the course grade`} onClose={props.onClose}>
      <Loaded query={evaluations}>{(evaluations) => <GradingForm {...props} evaluations={evaluations} />}</Loaded>
    </Dialog>
  );
}

function GradingForm({
  place: { classroom },
  book,
  evaluations,
  onClose,
}: GradingDialogProps & { evaluations: Summary[] }) {
  const countable = evaluations.filter(({ archived, resitOf }) => !archived && !resitOf).sort((a, b) => a.id - b.id);
  const [opened] = useState(book.grading);
  const [drafts, setDrafts] = useState(() => draftsOf(opened, countable));
  const [scale, setScale] = useState(() => typedScale(opened.scale));
  const members = [
    ...countable.map(({ id, title }): Member => ({ list: "evaluationIds", id, title })),
    ...book.columns.map(({ id, title }): Member => ({ list: "columnIds", id, title })),
  ];

  async function save() {
    const body = { categories: categoriesOf(drafts), scale: scaleOf(scale, "scale"), revision: opened.revision };
    await changed(classroom.id, api.PUT("/app/api/classrooms/{id}/grading", { ...byId(classroom.id), body }));
    onClose();
  }

  return (
    <Form onSubmit={save}>
      <div className="grade-categories">
        <Rows
          name="categories"
          title={t`Categories`}
          hint={t`Each is the mean of its results’ percentages. The weights need not add up to 100. With no category there is no course grade.`}
          words={{
            add: t`Add category`,
            remove: (number) => t`Remove category ${number}`,
            up: (number) => t`Move category ${number} up`,
            down: (number) => t`Move category ${number} down`,
          }}
          least={0}
          most={30}
          empty={EMPTY}
          items={drafts}
          onChange={setDrafts}
        >
          {(row) => <CategoryFields {...row} />}
        </Rows>
      </div>
      {drafts.length > 0 && (
        <>
          {members.length > 0 && <Members members={members} drafts={drafts} onChange={setDrafts} />}
          <ScaleFields name="scale" scale={scale} saved={typedScale(opened.scale)} onChange={setScale} />
        </>
      )}
      <FormActions action={t`Save`} onCancel={onClose} />
    </Form>
  );
}

function CategoryFields({
  item,
  name,
  number,
  set,
}: {
  item: Draft;
  name: string;
  number: number;
  set(item: Draft): void;
}) {
  const text = (part: "name" | "weight" | "dropLowest", label: string) => ({
    label,
    "aria-label": t`${label}: category ${number}`,
    name: `${name}.${part}`,
    autoComplete: "off",
    value: item[part],
    onChange: ({ target }: { target: HTMLInputElement }) => set({ ...item, [part]: target.value }),
  });
  return (
    <div className="grade-category">
      <TextField {...text("name", t`Name`)} required />
      <TextField {...text("weight", t`Weight`)} inputMode="decimal" required />
      <TextField {...text("dropLowest", t`Drop lowest`)} type="number" min={0} step={1} placeholder="0" />
    </div>
  );
}

function Members({
  members,
  drafts,
  onChange,
}: {
  members: Member[];
  drafts: Draft[];
  onChange(drafts: Draft[]): void;
}) {
  const options = drafts.map(({ name }, position): [string, string] => [
    String(position),
    name.trim() || t`Category ${{ number: position + 1 }}`,
  ]);
  return (
    <fieldset className="grade-members">
      <legend className="rows-title">{t`What counts where`}</legend>
      <p className="muted small">
        {t`An absence counts as 0 unless you excuse it. A resit counts in its first evaluation’s place.`}
      </p>
      {members.map((member) => (
        <SelectField
          key={`${member.list} ${member.id}`}
          label={member.title}
          options={[...options, ["-1", t`Does not count`]]}
          value={drafts.findIndex((draft) => draft[member.list].includes(member.id))}
          onChange={({ target }) => onChange(assigned(drafts, member, Number(target.value)))}
        />
      ))}
    </fieldset>
  );
}
