import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { inEditorsWords } from "../../../bank/editor/problems.ts";
import { CriteriaRows } from "../../../bank/questions/open/CriteriaRows.tsx";
import { type Criterion as Edited, tidyCriteria } from "../../../bank/questions/open/criteria.ts";
import { TextSettingsContext } from "../../../bank/questions/shared/Text.tsx";
import { ApiError, api, type BodyOf, reply, type Schemas } from "../../../platform/api/client.ts";
import { evaluationImages } from "../../../platform/text/addresses.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { DialogActions } from "../../../platform/ui/Dialog.tsx";
import { FieldProblems } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { refreshGrades } from "../grading.ts";
import { answersMoved, CriteriaChanges } from "./CriteriaChanges.tsx";
import { CriteriaHistory } from "./CriteriaHistory.tsx";

type Wanted = BodyOf<"/app/api/evaluations/{id}/questions/{itemId}/criteria", "put">["criteria"];

interface CriteriaEditorProps {
  path: { id: number; itemId: number };
  part: number | null;
  read: Schemas["Criteria"];
  onChanged(): unknown;
  onDone(): void;
}

export function CriteriaEditor({ path, part, read, onChanged, onDone }: CriteriaEditorProps) {
  // What is edited must stay what was read, for the server to tell if a colleague was faster.
  const [before] = useState(read);
  const [criteria, setCriteria] = useState<Edited[]>(() =>
    before.criteria.map(({ points, levels, ...rest }) => (points === null ? { ...rest, levels } : { ...rest, points })),
  );

  function send(dryRun: boolean) {
    // The server says which of the typed points is not a number.
    const body = { part, criteria: tidyCriteria(criteria) as Wanted, revision: before.revision, dryRun };
    return reply(api.PUT("/app/api/evaluations/{id}/questions/{itemId}/criteria", { params: { path }, body }));
  }

  const preview = useMutation({ mutationFn: () => send(true) });
  const apply = useMutation({
    mutationFn: () => send(false),
    async onSuccess(changed) {
      await Promise.all([onChanged(), refreshGrades(path.id)]);
      toast(
        t`The criteria are saved: ${plural({ count: answersMoved(changed) }, { one: "# answer changed", other: "# answers changed" })}`,
      );
      onDone();
    },
  });
  const error = apply.error ?? preview.error;
  const problems =
    error instanceof ApiError ? error.details.map((problem) => inEditorsWords(problem, { criteria })) : [];
  const back = () => [preview, apply].map((mutation) => mutation.reset());

  /** A refusal, or a preview that is on its way, was about what stood there before. */
  function edit(criteria: Edited[]) {
    back();
    setCriteria(criteria);
  }

  return (
    <TextSettingsContext value={{ format: before.format, images: evaluationImages(path.id) }}>
      {preview.data ? (
        <CriteriaChanges before={before} changed={preview.data} />
      ) : (
        <div className="regrade-fields stack">
          <p className="muted small">
            <Trans>
              An answer can earn <Plural value={{ count: before.worth }} one="# point" other="# points" />. A change is
              for this evaluation and later copies of it, and the question in the quiz stays as it is.
            </Trans>
          </p>
          <FieldProblems problems={problems}>
            <CriteriaRows name="criteria" criteria={criteria} onChange={edit} />
          </FieldProblems>
          <CriteriaHistory changes={before.changes} />
        </div>
      )}
      {error && <Notice tone="danger">{problems[0]?.message ?? error.message}</Notice>}
      <DialogActions>
        <Button onClick={preview.data ? back : onDone}>{preview.data ? t`Back` : t`Cancel`}</Button>
        <Button
          variant="primary"
          busy={preview.isPending || apply.isPending}
          onClick={() => (preview.data ? apply : preview).mutate()}
        >
          {preview.data ? t`Save for every answer` : t`Preview what changes`}
        </Button>
      </DialogActions>
    </TextSettingsContext>
  );
}
