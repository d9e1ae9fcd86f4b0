import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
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
    plural(
      { count: copied },
      { one: `Copied # question to “${{ quiz: target }}”.`, other: `Copied # questions to “${{ quiz: target }}”.` },
    ),
    duplicates > 0 &&
      plural(
        { count: duplicates },
        { one: "Left out # question that it has already.", other: "Left out # questions that it has already." },
      ),
    withAnotherAnswer > 0 &&
      plural(
        { count: withAnotherAnswer },
        {
          one: "Left out # question that it has with another answer.",
          other: "Left out # questions that it has with another answer.",
        },
      ),
    unpublished > 0 &&
      plural(
        { count: unpublished },
        {
          one: "Left out # question with no published version.",
          other: "Left out # questions with no published version.",
        },
      ),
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
      <Dialog key="report" title={t`What was copied`} onClose={onDone}>
        <p>{report.message}</p>
        <Problems title={t`Warnings`} tone="warning" problems={report.warnings} />
        <DialogActions>
          <Button onClick={onDone}>{t`Done`}</Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={plural({ count: ids.length }, { one: "Copy # question", other: "Copy # questions" })}
      onClose={onClose}
    >
      <Form onSubmit={copy}>
        <SelectField
          label={t({ message: "To", context: "destination" })}
          hint={t`What is published is copied, with its category, tags, pictures and sounds.`}
          options={[["", t`A new quiz`], ...targets.map(({ id, name }): [string, string] => [String(id), name])]}
          value={targetId}
          onChange={(event) => setTargetId(event.target.value)}
        />
        {!targetId && <TextField label={t`Name of the new quiz`} name="name" autoComplete="off" required />}
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
          <SubmitButton>{t`Copy`}</SubmitButton>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
