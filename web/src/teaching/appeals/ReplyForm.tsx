import { t } from "@lingui/core/macro";
import { useState } from "react";
import { useLocation } from "wouter";
import { partLabel } from "../../bank/questions/shared/letter.ts";
import { authorsNumber } from "../../bank/questions/shared/numbers.ts";
import { TextSettingsContext } from "../../bank/questions/shared/Text.tsx";
import { AS_TYPED } from "../../bank/questions/shared/typing.ts";
import { useMe } from "../../identity/account/session.ts";
import { ApiError, api, reply, type Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { evaluationImages } from "../../platform/text/addresses.ts";
import { TextArea, TextField } from "../../platform/ui/Field.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { useStored } from "../../platform/ui/useStored.ts";
import { appealsAddress, refreshAppeals } from "../evaluations/appeals.ts";
import type { Draft, GivenGrade } from "../grading/grade/useGrades.ts";
import { type Gradable, gradable, type Reviewed } from "../grading/grading.ts";
import { gradeByTicks, ReplyTicks } from "./ReplyTicks.tsx";
import { outcomeOf } from "./Thread.tsx";

/** Each part, unless the answer was given its points as a whole. */
function gradablesOf(item: Reviewed): Gradable[] {
  const isByParts = item.parts.length > 0 && item.parts.every(({ points }) => points !== null);
  return isByParts ? item.parts.map((_, part) => gradable(item, part)) : [gradable(item)];
}

const nameOf = ({ part }: Gradable) => `points${part ?? ""}`;

const isTicked = ({ marking }: Gradable) => Boolean(marking?.ticking?.ticked);

/** None, if the points stay. */
function gradeFor(graded: Gradable, typed: string | undefined): GivenGrade[] {
  const { part, worth, marking } = graded;
  const points = authorsNumber(typed ?? "");
  if (typed === undefined || points === graded.points) return [];
  if (points === undefined || points < 0 || points > worth || points !== Number(points.toFixed(2))) {
    const message = t`Give from 0 to ${{ worth: number(worth) }} points, with two decimals at most.`;
    throw new ApiError(422, { message, details: [{ field: nameOf(graded), message }] });
  }
  return [{ part, points, revision: marking?.revision ?? 0 }];
}

export function ReplyForm({ evaluationId, appeal }: { evaluationId: number; appeal: Schemas["AppealCase"] }) {
  const [, navigate] = useLocation();
  const [text, setText] = useStored("sessionStorage", `reply ${useMe().id} ${appeal.id}`, "");
  const [typed, setTyped] = useState<Record<string, string | undefined>>({});
  const [grades, setGrades] = useState<GivenGrade[]>();
  const [drafts, setDrafts] = useState<Record<string, Draft | undefined>>({});
  const gradables = gradablesOf(appeal.item);
  const byPoints = gradables.filter((graded) => !isTicked(graded));
  const gradesOf = (graded: Gradable) =>
    isTicked(graded) ? gradeByTicks(graded, drafts[nameOf(graded)]) : gradeFor(graded, typed[nameOf(graded)]);

  async function send(grades: GivenGrade[]) {
    const params = { path: { id: evaluationId, appealId: appeal.id } };
    const call = api.POST("/app/api/evaluations/{id}/appeals/{appealId}/reply", { params, body: { text, grades } });
    const answered = await reply(call).catch((refusal) => {
      refreshAppeals(evaluationId);
      throw refusal;
    });
    setText(() => "");
    const outcome = outcomeOf(answered.points, answered.reply?.points ?? answered.points);
    toast(t`The reply is sent. ${outcome}`);
    navigate(appealsAddress(evaluationId));
    refreshAppeals(evaluationId);
  }

  return (
    <>
      <Form onSubmit={async () => setGrades(gradables.flatMap(gradesOf))}>
        <TextArea
          label={t`Your reply`}
          name="text"
          dir="auto"
          rows={4}
          required
          maxLength={5000}
          value={text}
          onChange={({ target }) => setText(() => target.value)}
        />
        <TextSettingsContext value={{ format: appeal.item.format, images: evaluationImages(evaluationId) }}>
          {gradables.map(
            (graded) =>
              graded.marking?.ticking?.ticked && (
                <ReplyTicks
                  key={nameOf(graded)}
                  graded={graded}
                  ticking={graded.marking.ticking}
                  draft={drafts[nameOf(graded)]}
                  onChange={(draft) => setDrafts({ ...drafts, [nameOf(graded)]: draft })}
                />
              ),
          )}
        </TextSettingsContext>
        {byPoints.length > 0 && (
          <div className="cluster">
            {byPoints.map((graded) => (
              <TextField
                {...AS_TYPED}
                key={nameOf(graded)}
                name={nameOf(graded)}
                label={
                  graded.part === null
                    ? t`Points, of ${{ worth: number(graded.worth) }}`
                    : t`Points for ${{ part: partLabel(graded.part) }}, of ${{ worth: number(graded.worth) }}`
                }
                inputMode="decimal"
                size={8}
                value={typed[nameOf(graded)] ?? String(graded.points ?? "")}
                onChange={({ target }) => setTyped({ ...typed, [nameOf(graded)]: target.value })}
              />
            ))}
          </div>
        )}
        <div className="cluster">
          <SubmitButton>{t`Send reply`}</SubmitButton>
        </div>
      </Form>
      {grades && (
        <FormDialog
          title={t`Send the reply?`}
          action={t`Send`}
          onSubmit={() => send(grades)}
          onClose={() => setGrades(undefined)}
        >
          <p>
            {grades.length > 0
              ? t`The points change at once, and so does the student’s total.`
              : t`The points stay as they are.`}
          </p>
          <p>{t`A reply cannot be changed, and the student cannot appeal this question again.`}</p>
        </FormDialog>
      )}
    </>
  );
}
