import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { letter } from "../../../bank/questions/shared/lists.ts";
import { authorsNumber } from "../../../bank/questions/shared/numbers.ts";
import { AS_TYPED } from "../../../bank/questions/shared/typing.ts";
import { ApiError } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { TextArea, TextField } from "../../../platform/ui/Field.tsx";
import { FieldProblems } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import type { Gradable } from "../grading.ts";
import type { UsedComment } from "../pile/order.ts";
import { keysOf, pressed } from "../rubric/keys.ts";
import { withTick } from "../rubric/scoring.ts";
import { TickList } from "../rubric/TickList.tsx";
import { TickTotal } from "../rubric/TickTotal.tsx";
import { adjustmentOf, problemOfTicks, scoreOf, ticksOf } from "../rubric/ticks.ts";
import { GradeConflict } from "./GradeConflict.tsx";
import { UsedComments } from "./UsedComments.tsx";
import { type Draft, type GivenGrade, type Grades, readsAs, storedOf } from "./useGrades.ts";

type Problem = ApiError["details"][number];

interface GradeFormProps {
  item: Gradable;
  grades: Grades;
  comments?: UsedComment[];
  /** Called at once, before the server has answered. A grade by ticks has the points that they give. */
  onSent(isSaved: Promise<boolean>, grade: GivenGrade): void;
  /** Goes to another answer. Without it, this is the only one. */
  onStep?(by: number): void;
}

/** The server would refuse these too, but by then the grader has gone on to the next answer. */
function problemOf({ points: typed, comment }: Draft, { worth, marking }: Gradable): Problem | undefined {
  const [points, isOverride] = [authorsNumber(typed), (marking?.computed ?? null) !== null];
  if (points === undefined ? !isOverride || typed.trim() : points !== Number(points.toFixed(2))) {
    return { field: "points", message: t`Give a number, such as 1 or 1.75.` };
  }
  if (points === undefined) return undefined;
  if (points < 0 || points > worth)
    return {
      field: "points",
      message: t`Give from 0 to ${plural({ count: worth }, { one: "# point", other: "# points" })}.`,
    };
  if (isOverride && !comment.trim()) return { field: "comment", message: t`Say why the key's points are overridden.` };
}

/** Beside criteria a comment brings no points, so each text is offered once. */
const withoutPoints = (comments: UsedComment[]) => [
  ...new Map(comments.map((comment) => [comment.text, { ...comment, points: null }])).values(),
];

export function GradeForm({ item, grades, comments: used = [], onSent, onStep }: GradeFormProps) {
  const { computed = null, given = null, revision = 0 } = item.marking ?? {};
  const pointsField = useRef<HTMLInputElement>(null);
  const tickList = useRef<HTMLFieldSetElement>(null);
  const adjustmentField = useRef<HTMLInputElement>(null);
  const commentField = useRef<HTMLTextAreaElement>(null);
  const ticking = grades.tickingOf(item);
  const criteria = ticking?.criteria ?? [];
  const hasCriteria = criteria.length > 0;
  const comments = hasCriteria ? withoutPoints(used) : used;
  /** That of the criteria by which the grader last saved, so that a colleague's change is pointed out. */
  const [knownCriteria, setKnownCriteria] = useState(ticking?.revision);
  const [problem, setProblem] = useState<Problem>();
  /** The grade that was there as this answer came into view. One that arrives later may not have been noticed. */
  const seen = useRef(revision);
  /** Since the last Enter, so that a second one sends nothing again. */
  const hasTypedSince = useRef(false);

  const { isPending = false, error, revision: ownRevision = 0 } = grades.savingOf(item);
  const stored = storedOf(item, hasCriteria);
  const draft = grades.draftOf(item) ?? stored;
  const isChanged = !readsAs(draft, stored);
  const isOvertaken = isChanged && !isPending && draft.revision !== revision;

  /** In an answer that waits, no tick at all is a grade too. */
  const isByTicks = hasCriteria && (draft.ticks !== undefined || (item.points === null && !draft.points));
  const home = () => tickList.current ?? pointsField.current;

  function goHome() {
    home()?.focus({ preventScroll: true });
    pointsField.current?.select();
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer begins afresh, with its points selected
  useLayoutEffect(() => {
    seen.current = revision;
    setProblem(undefined);
    goHome();
    const card = home()?.closest(".card");
    // A part may be far down a long question.
    if (item.part !== null) home()?.form?.scrollIntoView({ block: "nearest" });
    else if (onStep && card && card.getBoundingClientRect().top < 0) card.scrollIntoView();
  }, [item.attemptId]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a key must replace points that have just arrived, and not join them
  useLayoutEffect(() => {
    if (!isChanged && document.activeElement === pointsField.current) pointsField.current?.select();
  }, [revision]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the first criteria take the place of the field that had the focus
  useLayoutEffect(() => {
    if (document.activeElement === document.body) goHome();
  }, [hasCriteria]);

  function send(grade: GivenGrade, typed = draft, points = grade.points) {
    goHome();
    setKnownCriteria(ticking?.revision);
    onSent(grades.send(item, grade, typed), { ...grade, points });
  }

  function saveTicks(revision: number) {
    const found = problemOfTicks(draft, item, criteria);
    setProblem(found);
    if (found) return adjustmentField.current?.focus();
    const typed = { ...draft, ticks: ticksOf(draft, criteria) };
    // If the save fails, the draft shows that this answer is not done.
    grades.setDraft(item, typed);
    const grade = { ticks: typed.ticks, adjustment: adjustmentOf(draft), comment: draft.comment, revision };
    send(grade, typed, scoreOf(draft, item, criteria).points);
  }

  function save(revision: number) {
    if (isByTicks) return saveTicks(revision);
    const found = problemOf(draft, item);
    setProblem(found);
    if (found) (found.field === "comment" ? commentField : pointsField).current?.focus();
    else send({ points: authorsNumber(draft.points) ?? null, comment: draft.comment, revision });
  }

  function submit() {
    if (isOvertaken || (isPending && !hasTypedSince.current)) return;
    hasTypedSince.current = false;
    if (isChanged || isPending || !onStep || (isByTicks && item.points === null)) save(draft.revision);
    else onStep(1);
  }

  function retype(part: Partial<Draft>) {
    const edited = { ...(isChanged ? draft : { ...stored, revision: Math.max(seen.current, ownRevision) }), ...part };
    hasTypedSince.current = true;
    setProblem(undefined);
    grades.setDraft(item, readsAs(edited, stored) && !isPending ? undefined : edited);
  }

  function reuse({ text, points }: UsedComment) {
    retype({ comment: text, ...(points !== null && { points: String(points) }) });
    home()?.focus();
  }

  const tick = (id: number) => retype({ points: "", ticks: withTick(criteria, ticksOf(draft, criteria), id) });
  const adjust = (adjustment: string) => retype({ points: "", ticks: ticksOf(draft, criteria), adjustment });

  /** What a key does while the focus is in no field that takes text. */
  function actionOf(event: KeyboardEvent): (() => void) | undefined {
    const [key, { target, shiftKey }] = [pressed(event), event];
    const by = key === "arrowdown" ? 1 : key === "arrowup" ? -1 : 0;
    const used = shiftKey && comments.find((_, position) => letter(position).toLowerCase() === key);
    const [id] = [...keysOf(criteria)].find(([, own]) => own === key && !(shiftKey && /\D/.test(key))) ?? [];
    if (used) return () => reuse(used);
    if (id !== undefined) return () => tick(id);
    if (key === "c") return () => commentField.current?.focus();
    if (key === "enter" && !(target instanceof HTMLButtonElement)) return submit;
    if (by && onStep && !(target instanceof HTMLInputElement && target.type === "radio")) return () => onStep(by);
    if (key !== "+" && key !== "-") return undefined;
    return () => {
      adjust(key);
      adjustmentField.current?.focus();
    };
  }

  function onTickKey(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.nativeEvent.isComposing) return;
    const isTyping = event.target === commentField.current || event.target === adjustmentField.current;
    const action = isTyping ? event.key === "Escape" && goHome : actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  }

  function onPointsKey(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const by = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const used = comments.find((_, position) => letter(position) === event.key.toUpperCase());
    if (by && onStep) onStep(by);
    else if (used) reuse(used);
    else return;
    event.preventDefault();
  }

  function keepTheirs() {
    seen.current = revision;
    grades.setDraft(item, undefined);
    toast(t`Your text is discarded`, () => grades.setDraft(item, draft));
    home()?.focus();
  }

  function takeBack() {
    send({ points: null, comment: null, revision });
  }

  const problems = problem ? [problem] : error instanceof ApiError ? error.details : [];
  const isOverride = !item.isOpen;
  const maximum = number(item.worth);
  return (
    <form
      className="grade-form stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
      onKeyDown={(event) => {
        if (hasCriteria) onTickKey(event);
        if (event.key !== "Enter" || !(event.repeat || event.ctrlKey || event.metaKey)) return;
        // A held Enter would race through the answers.
        event.preventDefault();
        if (!event.repeat) submit();
      }}
    >
      {isOvertaken && <GradeConflict item={item} onMine={() => save(revision)} onTheirs={keepTheirs} />}
      {error && !isOvertaken && problems.length === 0 && <Notice tone="danger">{error.message}</Notice>}
      <FieldProblems problems={problems}>
        {ticking && hasCriteria && (
          <>
            <TickList
              ref={tickList}
              keys={keysOf(criteria)}
              legend={item.part === null ? t`Criteria` : t`Criteria for ${{ part: partLabel(item.part) }}`}
              ticking={ticking}
              ticks={draft.ticks ?? []}
              onTick={tick}
            />
            <TickTotal {...{ item, criteria, draft }} areNew={ticking.revision !== knownCriteria} />
          </>
        )}
        <div className="grade-fields">
          {hasCriteria ? (
            <TextField
              {...AS_TYPED}
              ref={adjustmentField}
              name="adjustment"
              label={item.part === null ? t`Adjustment` : t`Adjustment for ${{ part: partLabel(item.part) }}`}
              hint={t`Such as +1 or -0.5.`}
              value={draft.adjustment ?? ""}
              onChange={({ target }) => adjust(target.value)}
            />
          ) : (
            <TextField
              {...AS_TYPED}
              ref={pointsField}
              name="points"
              label={
                item.part === null
                  ? t`Points, of ${maximum}`
                  : t`Points for ${{ part: partLabel(item.part) }}, of ${maximum}`
              }
              inputMode="decimal"
              hint={isOverride && computed !== null && t`The key gives ${{ points: number(computed) }}.`}
              value={draft.points}
              onChange={({ target }) => retype({ points: target.value })}
              onKeyDown={onPointsKey}
            />
          )}
          <TextArea
            ref={commentField}
            name="comment"
            label={item.part === null ? t`Comment` : t`Comment on ${{ part: partLabel(item.part) }}`}
            dir="auto"
            rows={2}
            hint={
              isOverride ? t`The student reads it. Other points than the key’s need one.` : t`The student reads it.`
            }
            value={draft.comment}
            onChange={({ target }) => retype({ comment: target.value })}
          />
        </div>
      </FieldProblems>
      <div className="cluster">
        <Button type="submit" variant="primary" busy={isOvertaken}>
          {onStep ? t`Save and go on` : t`Save`}
        </Button>
        {given !== null && (
          <Button variant="quiet" busy={isPending} onClick={takeBack}>
            {isOverride ? t`Use the key’s points` : t`Take the points back`}
          </Button>
        )}
        <span className="muted small" role="status">
          {isPending ? t`Saving…` : isChanged && t`Not saved`}
        </span>
      </div>
      <UsedComments comments={comments} withShift={hasCriteria} onPick={reuse} />
      {hasCriteria && (
        <p className="key-hints muted small">
          <Trans>
            A criterion’s key ticks it, and <kbd>Enter</kbd> saves. <kbd>+</kbd> or <kbd>-</kbd> begins an adjustment,
            and <kbd>C</kbd> a comment. There, <kbd>Ctrl</kbd> <kbd>Enter</kbd> saves and <kbd>Esc</kbd> comes back.
          </Trans>
        </p>
      )}
      {onStep && !hasCriteria && (
        <p className="key-hints muted small">
          <Trans>
            In the points field, <kbd>Enter</kbd> saves, <kbd>↑</kbd> and <kbd>↓</kbd> go to other answers, and a letter
            reuses that comment. In the comment, <kbd>Ctrl</kbd> <kbd>Enter</kbd> saves.
          </Trans>
        </p>
      )}
    </form>
  );
}
