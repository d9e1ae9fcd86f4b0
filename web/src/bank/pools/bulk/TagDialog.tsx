import { plural, t } from "@lingui/core/macro";
import { useId, useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { useTags } from "../pools.ts";
import { type BulkDialogProps, changeMany } from "./bulk.ts";
import { tagged } from "./changes.ts";

const CHANGES: Choice<"add" | "remove">[] = [
  { value: "add", label: t`Add a tag` },
  { value: "remove", label: t`Remove a tag` },
];

export function TagDialog({ pool, ids, onClose, onDone }: BulkDialogProps) {
  const tags = (useTags(pool.id).data ?? []).map(({ tag }) => tag);
  const [change, setChange] = useState<"add" | "remove">("add");
  const suggestionsId = useId();

  async function save({ text }: Fields) {
    const tag = text("tags").trim();
    const tell = (changed: number) => (change === "add" ? tagged([tag], [], changed) : tagged([], [tag], changed));
    await changeMany(pool.id, { action: "tag", ids, add: [], remove: [], [change]: [tag] }, tell);
    onDone();
  }

  return (
    <Dialog
      title={plural({ count: ids.length }, { one: "Tag # question", other: "Tag # questions" })}
      onClose={onClose}
    >
      <Form onSubmit={save}>
        {tags.length > 0 && (
          <Choices
            legend={t({ message: "Change", context: "noun" })}
            inline
            choices={CHANGES}
            value={change}
            onChange={setChange}
          />
        )}
        {change === "add" ? (
          <TextField label={t`Tag`} name="tags" list={suggestionsId} pattern=".*\S.*" autoComplete="off" required />
        ) : (
          <SelectField label={t`Tag`} name="tags" options={tags.map((tag) => [tag, tag])} />
        )}
        <datalist id={suggestionsId}>
          {tags.map((tag) => (
            <option key={tag} value={tag} />
          ))}
        </datalist>
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{change === "add" ? t`Add tag` : t`Remove tag`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
