import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { WritingFields } from "../../../bank/editor/WritingFields.tsx";
import { draftOf, isSame, type Writing, writingOf } from "../../../bank/editor/work.ts";
import { refreshPools } from "../../../bank/pools/pools.ts";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { previewRegrade, RegradeDialog } from "../OwnRegrade.tsx";
import { type Item, runKey } from "./run.ts";
import "../../../bank/editor/editor.css";

/** The fields that differ, with null for those that are gone. */
function differences(before: object, after: object) {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const changed = [...old.keys(), ...now.keys()].filter((name) => !isSame(old.get(name), now.get(name)));
  return Object.fromEntries(changed.map((name) => [name, now.get(name) ?? null]));
}

/** Only what differs, so that what somebody else has changed meanwhile stays. */
function changes(before: Writing, after: Writing) {
  const [old, now] = [draftOf(before), draftOf(after)];
  return { ...differences(old, now), config: differences(old.config, now.config) };
}

/** Corrects a question without leaving the run. */
export default function EditDialog({ runId, item, onClose }: { runId: number; item: Item; onClose(): void }) {
  const { questionId, position } = item;
  const [offer, setOffer] = useState<Schemas["OwnRegrade"]>();
  const question = useQuery({
    queryKey: ["question edited in a run", questionId],
    queryFn: () => reply(api.GET("/app/api/questions/{id}", byId(questionId))),
    staleTime: Infinity,
    gcTime: 0,
  });

  async function save(before: Writing, after: Writing) {
    await reply(api.PATCH("/app/api/questions/{id}", { ...byId(questionId), body: changes(before, after) }));
    await reply(api.POST("/app/api/runs/{id}/items/{position}/renew", { params: { path: { id: runId, position } } }));
    const [regrade] = await Promise.all([previewRegrade(questionId), refresh(runKey(runId)), refreshPools()]);
    if (regrade.changed > 0) return setOffer(regrade);
    onClose();
    toast(t`The question is saved.`);
  }

  if (offer) {
    return (
      <RegradeDialog questionId={questionId} offer={offer} onDone={() => refresh(runKey(runId))} onClose={onClose} />
    );
  }
  return (
    <Dialog title={t`Edit the question`} onClose={onClose}>
      <Loaded query={question}>
        {({ published }) => published && <EditForm before={writingOf(published)} onSave={save} onCancel={onClose} />}
      </Loaded>
    </Dialog>
  );
}

interface EditFormProps {
  before: Writing;
  onSave(before: Writing, after: Writing): Promise<void>;
  onCancel(): void;
}

function EditForm({ before, onSave, onCancel }: EditFormProps) {
  const [writing, setWriting] = useState(before);
  return (
    <Form onSubmit={() => onSave(before, writing)}>
      <WritingFields writing={writing} onChange={(change) => setWriting((writing) => ({ ...writing, ...change }))} />
      <FormActions action={t`Save`} onCancel={onCancel} />
    </Form>
  );
}
