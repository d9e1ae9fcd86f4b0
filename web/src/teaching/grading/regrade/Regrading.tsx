import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { inEditorsWords } from "../../../bank/editor/problems.ts";
import { QuestionFields } from "../../../bank/editor/QuestionFields.tsx";
import { HintRows } from "../../../bank/editor/WritingFields.tsx";
import { draftOf, type Writing, writingOf } from "../../../bank/editor/work.ts";
import { TextSettingsContext } from "../../../bank/questions/shared/Text.tsx";
import { ApiError, api, type BodyOf, reply, type Schemas } from "../../../platform/api/client.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { DialogActions } from "../../../platform/ui/Dialog.tsx";
import { TextArea } from "../../../platform/ui/Field.tsx";
import { FieldProblems } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast, toastFailure } from "../../../platform/ui/Toast.tsx";
import { type Evaluation, itemOf, refreshGrades } from "../grading.ts";
import { Changes } from "./Changes.tsx";
import { dropsLater, RegradeHistory } from "./RegradeHistory.tsx";

type Way = "edit" | "latest" | "neutralise";
type Regrade = BodyOf<"/app/api/evaluations/{id}/questions/{itemId}/regrade", "post">;

interface RegradingProps {
  evaluation: Evaluation;
  question: { id: number; itemId: number; likelyKey?: string | null };
  asked: Schemas["AskedQuestion"];
  onDone(): void;
}

function waysFor(item: Schemas["EvaluationItem"] | undefined, isOpen: boolean): Choice<Way>[] {
  const { version, latestVersion } = item?.question ?? {};
  const returns = item?.draw ? t`The whole draw returns to every total.` : t`It returns to every total.`;
  const leaves = item?.draw
    ? t`The whole draw leaves every total and the maximum.`
    : t`It leaves every total and the maximum.`;
  const latest: Choice<Way> = {
    value: "latest",
    label: t`Take the quiz’s latest version`,
    description:
      latestVersion && version && t`That is version ${latestVersion}. This evaluation has version ${version}.`,
  };
  return [
    {
      value: "edit",
      label: isOpen ? t`Correct the rubric here` : t`Correct the key here`,
      description: t`For this evaluation and later copies of it. The question in the quiz stays as it is.`,
    },
    ...(latestVersion === null ? [] : [latest]),
    item?.neutralised
      ? { value: "neutralise", label: t`Count it again`, description: returns }
      : { value: "neutralise", label: t`Neutralise it`, description: leaves },
  ];
}

/** A second right choice would otherwise turn "pick one" into "pick both", which no student could have done. */
function pinned<Question extends Schemas["Subquestion"]>(question: Question): Question {
  const own: Schemas["Subquestion"] = question;
  if (own.type === "parts") return { ...question, config: { ...own.config, parts: own.config.parts.map(pinned) } };
  if (own.type !== "mcq") return question;
  const multiple = own.config.multiple ?? own.config.choices.filter(({ correct }) => correct).length > 1;
  return { ...question, config: { ...own.config, multiple } };
}

export function Regrading({ evaluation, question, asked: { content, regrades }, onDone }: RegradingProps) {
  const { item, number } = itemOf(evaluation, question.itemId);
  const [way, setWay] = useState<Way>(item?.neutralised ? "neutralise" : "edit");
  const [writing, setWriting] = useState(() => writingOf(pinned(content)));
  const { config, variables, datasets, condition, hints } = draftOf(writing);
  const bodies: Record<Way, Regrade> = {
    edit: { config, explanation: writing.explanation, variables, datasets, condition, hints },
    latest: {},
    neutralise: { neutralised: !item?.neutralised },
  };

  async function send(body: Regrade) {
    const params = { path: { id: evaluation.id, itemId: question.id } };
    const regraded = await reply(api.POST("/app/api/evaluations/{id}/questions/{itemId}/regrade", { params, body }));
    if (!body.dryRun) await refreshGrades(evaluation.id);
    return regraded;
  }

  const after = regrades[0]?.id ?? 0;
  const preview = useMutation({ mutationFn: (change: Regrade) => send({ ...change, after, dryRun: true }) });
  const apply = useMutation({
    mutationFn: (change: Regrade) => send({ ...change, after }),
    onSuccess({ id, changes }, { takeBack }) {
      const undone = ({ changes }: Schemas["Regraded"]) =>
        toast(
          t`The regrade is undone: ${plural({ count: changes.length }, { one: "# result changed", other: "# results changed" })}`,
        );
      const count = changes.length;
      toast(
        takeBack
          ? t`Took back a regrade of question ${number}: ${plural(count, { one: "# result changed", other: "# results changed" })}`
          : t`Regraded question ${number}: ${plural(count, { one: "# result changed", other: "# results changed" })}`,
        () => send({ takeBack: id }).then(undone, toastFailure),
      );
      onDone();
    },
  });
  const takenBack = regrades.find(({ id }) => id === preview.variables?.takeBack);

  const error = apply.error ?? preview.error;
  const sent = apply.error ? apply.variables : preview.variables;
  const problems = error instanceof ApiError ? error.details.map((problem) => inEditorsWords(problem, sent)) : [];
  const back = () => [preview, apply].map((mutation) => mutation.reset());

  /** A refusal, or a preview that is on its way, was about what stood there before. */
  function revise(newWay: Way, change: Partial<Writing> = {}) {
    back();
    setWay(newWay);
    setWriting((writing) => ({ ...writing, ...change }));
  }

  const edit = (change: Partial<Writing>) => revise(way, change);
  const withHints = content.hints?.length
    ? { summary: t`Variables and hints`, isUsed: true, fields: <HintRows writing={writing} onChange={edit} /> }
    : undefined;

  return (
    <>
      {preview.data ? (
        <>
          <Changes regraded={preview.data} isReleased={evaluation.state === "released"} />
          {takenBack && dropsLater(regrades, takenBack) && (
            <Notice tone="warning">
              {t`The question goes back to how it was before that regrade, without the later corrections.`}
            </Notice>
          )}
        </>
      ) : (
        <>
          {question.likelyKey && (
            <Notice tone="warning">
              <Trans>
                Most of the stronger students picked “
                <Excerpt of={{ excerpt: question.likelyKey, format: content.format }} />
                ”.
              </Trans>
            </Notice>
          )}
          <RegradeHistory
            regrades={regrades}
            zone={evaluation.timeZone}
            onTakeBack={({ id }) => preview.mutate({ takeBack: id })}
          />
          <Choices legend={t`How`} choices={waysFor(item, content.type === "open")} value={way} onChange={revise} />
          {way === "edit" && (
            <div className="regrade-fields stack">
              <TextSettingsContext value={{ format: content.format }}>
                <FieldProblems problems={problems}>
                  <QuestionFields writing={writing} onChange={edit} more={withHints}>
                    <TextArea
                      label={t`Explanation`}
                      hint={t`Students read it beside the key.`}
                      name="explanation"
                      rows={2}
                      value={writing.explanation}
                      onChange={({ target }) => edit({ explanation: target.value })}
                    />
                  </QuestionFields>
                </FieldProblems>
              </TextSettingsContext>
            </div>
          )}
        </>
      )}
      {error && <Notice tone="danger">{problems[0]?.message ?? error.message}</Notice>}
      <DialogActions>
        <Button onClick={preview.data ? back : onDone}>{preview.data ? t`Back` : t`Cancel`}</Button>
        <Button
          variant="primary"
          busy={preview.isPending || apply.isPending}
          onClick={() => (preview.data ? apply.mutate(preview.variables) : preview.mutate(bodies[way]))}
        >
          {preview.data ? (takenBack ? t`Take it back for everyone` : t`Regrade for everyone`) : t`Preview who changes`}
        </Button>
      </DialogActions>
    </>
  );
}
