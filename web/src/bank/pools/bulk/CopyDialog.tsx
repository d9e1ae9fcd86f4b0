import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { count } from "../../../platform/text/count.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { createPool, mayEdit, poolsQuery, refreshPools } from "../pools.ts";
import { type BulkDialogProps, runBulk } from "./bulk.ts";

export function CopyDialog({ pool, ids, onClose, onDone }: BulkDialogProps) {
  const targets = (useQuery(poolsQuery).data ?? []).filter((other) => other.id !== pool.id && mayEdit(other));
  const [targetId, setTargetId] = useState("");
  const existing = targets.find(({ id }) => String(id) === targetId);

  async function copy({ text }: Fields) {
    const target = existing ?? (await createPool(text("name")));
    // If the copying fails, a second try must not make the quiz again.
    setTargetId(String(target.id));
    const outcome = await runBulk(pool.id, { action: "copy", ids, poolId: target.id }).finally(refreshPools);
    const leftOut = ids.length - outcome.count;
    const rest = leftOut > 0 ? ` Left out ${count(leftOut, "question")}: there already, or never published.` : "";
    toast(`Copied ${count(outcome.count, "question")} to “${target.name}”.${rest}`);
    onDone();
  }

  return (
    <Dialog title={`Copy ${count(ids.length, "question")}`} onClose={onClose}>
      <Form onSubmit={copy}>
        <SelectField
          label="To"
          hint="What is published is copied, with its category, tags and pictures."
          options={[["", "A new quiz"], ...targets.map(({ id, name }): [string, string] => [String(id), name])]}
          value={targetId}
          onChange={(event) => setTargetId(event.target.value)}
        />
        {!targetId && <TextField label="Name of the new quiz" name="name" autoComplete="off" required />}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton>Copy</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
