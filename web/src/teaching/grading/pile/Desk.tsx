import { t } from "@lingui/core/macro";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { QuestionReview } from "../../../bank/questions/Question.tsx";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { TextSettingsContext } from "../../../bank/questions/shared/Text.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { markingImages } from "../../../platform/text/addresses.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { TriesUsed } from "../../exam/TriesUsed.tsx";
import { GradeForm } from "../grade/GradeForm.tsx";
import { GradeHistory } from "../grade/GradeHistory.tsx";
import { type Gradable, gradable, type Reviewed } from "../grading.ts";
import { Comment, PartPoints, PointsBadge } from "../Points.tsx";
import { CriteriaButton } from "../rubric/CriteriaButton.tsx";
import { AnswerFlags, FlagButton } from "./Flags.tsx";
import { Guide } from "./Guide.tsx";
import { isSame, isTeam } from "./marking.ts";
import { NoAnswer, Troubles, WhatIsLeft } from "./Standing.tsx";
import { type DeskState, type Setting, useDesk } from "./useDesk.ts";
import "./pile.css";

interface DeskProps {
  setting: Setting;
  pile: Schemas["MarkingPile"];
  onward: ReactNode;
  reload(): Promise<unknown>;
}

export function Desk({ setting, pile, onward, reload }: DeskProps) {
  const desk = useDesk(setting, pile, reload);
  const { answer, current, isStaff, grades, comments, onSent, step } = desk;
  const { question, mayGrade } = setting;
  const form = mayGrade && current && (
    <GradeForm key={current.part} item={current} {...{ grades, comments, onSent }} onStep={step} />
  );
  // Criteria are ticked while the answer is read, so they stay in view beside it.
  const isBeside = Boolean(form && current && grades.tickingOf(current)?.criteria.length);

  const frame = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer is read from its start
  useLayoutEffect(() => {
    const start = isBeside && (frame.current?.querySelector(".pile-part") ?? frame.current?.querySelector("h3"));
    if (start) start.scrollIntoView({ block: "nearest" });
  }, [current?.attemptId, current?.part]);

  return (
    <TextSettingsContext value={{ format: answer?.format ?? "plain", images: markingImages(question.id) }}>
      <div ref={frame} className="pile" data-beside={isBeside || undefined}>
        <Card>
          {answer && current ? (
            <Answer {...{ setting, desk, answer, current, reload, isBeside }} form={!isBeside && form} />
          ) : (
            <NoAnswer desk={desk} />
          )}
          {!isBeside && <Troubles desk={desk} />}
        </Card>
        <div className="pile-aside stack">
          {isBeside && (
            <Card>
              {form}
              <Troubles desk={desk} />
            </Card>
          )}
          <WhatIsLeft {...{ desk, onward }} total={pile.total} isTeam={isTeam(setting.overview)} />
          {answer && current && (
            <Guide answer={answer} graded={current}>
              {isStaff && mayGrade && current.isOpen && (
                <div className="cluster">
                  <CriteriaButton evaluationId={question.id} item={current} onChanged={reload} />
                </div>
              )}
            </Guide>
          )}
        </div>
      </div>
    </TextSettingsContext>
  );
}

interface AnswerProps extends Pick<DeskProps, "setting" | "reload"> {
  desk: DeskState;
  answer: Reviewed;
  current: Gradable;
  /** The form is beside the answer. */
  isBeside: boolean;
  /** Or else it is this, under what it grades. */
  form: ReactNode;
}

/** A grader is not told the `total`. */
function headingOf(position: number, total: number | undefined, partPosition: number | null): string {
  if (partPosition === null) return total === undefined ? t`Answer ${position}` : t`Answer ${position} of ${total}`;
  const part = partLabel(partPosition);
  return total === undefined ? t`Answer ${position}, part ${part}` : t`Answer ${position} of ${total}, part ${part}`;
}

function Answer({ setting, desk, answer, current, isBeside, form, reload }: AnswerProps) {
  const { question, overview, mayGrade } = setting;
  const { answers, isStaff, line, step } = desk;
  const flags = desk.flags.filter(({ attemptId }) => attemptId === answer.attemptId);
  const isFlagged = flags.some(({ part, isSettled }) => !isSettled && (part ?? current.part) === current.part);
  const hasDraft = Boolean(desk.grades.draftOf(current)) && !desk.grades.savingOf(current).isPending;

  function onFlagged() {
    void reload();
    if (!isSame(current, line.read().at)) return;
    line.finish();
    if (!desk.standing.isBrowsing) line.goOn();
  }

  const forPart = isBeside ? <p className="pile-part caption">{t`You are grading this part.`}</p> : form;
  const underPart = (part: number) => (
    <PartPoints item={answer} part={part}>
      {(part === current.part && forPart) || <Comment item={gradable(answer, part)} />}
      {part !== current.part && (isStaff || gradable(answer, part).isOpen) && (
        <div className="cluster">
          <Button small variant="quiet" onClick={() => desk.turnTo(gradable(answer, part))}>
            {mayGrade
              ? t`Grade part ${{ part: partLabel(part) }}`
              : t`See the notes on part ${{ part: partLabel(part) }}`}
          </Button>
        </div>
      )}
    </PartPoints>
  );
  return (
    <>
      <div className="heading-row">
        <div className="cluster" role="status">
          <h3>{headingOf(desk.positionOf(current) + 1, isStaff ? answers.length : undefined, current.part)}</h3>
          <PointsBadge item={answer} />
        </div>
        <div className="cluster">
          <Button small icon="up" repeats="always" onClick={() => step(-1)}>
            {t`Previous`}
          </Button>
          <Button small icon="down" repeats="always" onClick={() => step(1)}>
            {t`Next`}
          </Button>
          {mayGrade && isTeam(overview) && (
            <FlagButton {...{ question, isFlagged, hasDraft, onFlagged }} spot={current} />
          )}
        </div>
      </div>
      <QuestionReview
        {...keyBeside(answer)}
        format={answer.format}
        images={markingImages(question.id)}
        shown={answer.shown}
        answer={answer.answer}
        filesOf={answer}
        underPart={underPart}
      />
      <TriesUsed item={answer} />
      {current.part === null && mayGrade ? form : <Comment item={answer} />}
      <AnswerFlags
        evaluationId={question.id}
        flags={flags}
        isOwner={overview.role === "owner"}
        onChanged={() => line.sync()}
      />
      {isStaff && <GradeHistory key={answer.attemptId} item={answer} zone={overview.timeZone} />}
    </>
  );
}

/** The key without its model answers, which stand in the guide. */
function keyBeside(answer: Reviewed) {
  const parts = answer.solution?.parts.map((part, position) =>
    part.result && gradable(answer, position).isOpen ? { ...part, result: { ...part.result, key: [] } } : part,
  );
  return { parts, answerKey: gradable(answer).isOpen ? [] : answer.solution?.key };
}
