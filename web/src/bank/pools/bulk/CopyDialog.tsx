import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import { count } from "../../../platform/text/count.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { Problems } from "../../problems/Problems.tsx";
import { createPool, mayEdit, poolsQuery, refreshPools } from "../pools.ts";
import { type BulkDialogProps, runBulk } from "./bulk.ts";

function outcomeOf({ count: copied, notCopied }: Schemas["BulkOutcome"], target: string): string {
  const { duplicates = 0, withAnotherAnswer = 0, unpublished = 0 } = notCopied ?? {};
  const sentences = [
    `Copied ${count(copied, "question")} to “${target}”.`,
    duplicates > 0 && `Left out ${count(duplicates, "question")} that it has already.`,
    withAnotherAnswer > 0 && `Left out ${count(withAnotherAnswer, "question")} that it has with another answer.`,
    unpublished > 0 && `Left out ${count(unpublished, "question")} with no published version.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function CopyDialog({ pool, ids, onClose, onDone }: BulkDialogProps) {
  const targets = (useQuery(poolsQuery).data ?? []).filter((other) => other.id !== pool.id && mayEdit(other));
  const [targetId, setTargetId] = useState("");
  const [report, setReport] = useState<{ message: string; warnings: Schemas["Problem"][] }>();
  const existing = targets.find(({ id }) => String(id) === targetId);

  async function copy({ text }: Fields) {
    const target = existing ?? (await createPool(text("name")));
    // If the copying fails, a second try must not make the quiz again.
    setTargetId(String(target.id));
    const outcome = await runBulk(pool.id, { action: "copy", ids, poolId: target.id }).finally(refreshPools);
    const [message, warnings] = [outcomeOf(outcome, target.name), outcome.notCopied?.warnings ?? []];
    if (warnings.length > 0) return setReport({ message, warnings });
    toast(message);
    onDone();
  }

  if (report) {
    return (
      <Dialog key="report" title="What was copied" onClose={onDone}>
        <p>{report.message}</p>
        <Problems title="Warnings" tone="warning" problems={report.warnings} />
        <DialogActions>
          <Button onClick={onDone}>Done</Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog title={`Copy ${count(ids.length, "question")}`} onClose={onClose}>
      <Form onSubmit={copy}>
        <SelectField
          label="To"
          hint="What is published is copied, with its category, tags, pictures and sounds."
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
