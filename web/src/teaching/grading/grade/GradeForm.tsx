import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { letter } from "../../../bank/questions/parts/lists.ts";
import { authorsNumber } from "../../../bank/questions/parts/numbers.ts";
import { AS_TYPED } from "../../../bank/questions/parts/typing.ts";
import { ApiError, api, type BodyOf, reply } from "../../../platform/api/client.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { TextArea, TextField } from "../../../platform/ui/Field.tsx";
import { FieldProblems } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import type { Reviewed } from "../grading.ts";
import type { UsedComment } from "../pile/order.ts";
import { GradeConflict } from "./GradeConflict.tsx";
import { UsedComments } from "./UsedComments.tsx";
import { type Draft, useGradeDraft } from "./useGradeDraft.ts";

type GivenGrade = BodyOf<"/app/api/attempts/{id}/grades/{itemId}", "put">;

interface GradeFormProps {
  item: Reviewed;
  comments?: UsedComment[];
  onSaved(graded: Reviewed): Promise<unknown>;
  /** Fetches the answer again, since someone else has changed it. */
  onStale(): Promise<unknown>;
  /** Goes to another answer. Without it, this is the only one. */
  onStep?(by: number): void;
}

function gradeOf({ points: typed, comment, revision }: Draft, needsPoints: boolean): GivenGrade {
  const points = authorsNumber(typed);
  if (points === undefined ? needsPoints || typed.trim() : points !== Number(points.toFixed(2))) {
    const message = "Give a number, such as 1 or 1.75.";
    throw new ApiError(422, { message, details: [{ field: "points", message }] });
  }
  return { points: points ?? null, comment, revision };
}

const isConflict = (error: unknown) => error instanceof ApiError && error.code === "grade_conflict";

export function GradeForm({ item, comments = [], onSaved, onStale, onStep }: GradeFormProps) {
  const { draft, isChanged, isOvertaken, edit, set } = useGradeDraft(item);
  const { computed = null, given = null, revision = 0 } = item.marking ?? {};
  const pointsField = useRef<HTMLInputElement>(null);
  const commentField = useRef<HTMLTextAreaElement>(null);

  const saving = useMutation({
    async mutationFn({ attemptId, read }: { attemptId: number; read(): GivenGrade }) {
      const params = { path: { id: attemptId, itemId: item.id } };
      const graded = await reply(api.PUT("/app/api/attempts/{id}/grades/{itemId}", { params, body: read() }));
      set(undefined);
      await onSaved(graded);
      pointsField.current?.focus({ preventScroll: true });
    },
    async onError(error) {
      if (isConflict(error)) await onStale();
      const field = error instanceof ApiError && error.details[0]?.field;
      (field === "comment" ? commentField : pointsField).current?.focus();
    },
  });
  const { reset, error } = saving;
  // The next answer is drawn before the last one's save counts as over, and must take keys from that moment.
  const isPending = saving.isPending && saving.variables.attemptId === item.attemptId;
  const send = (read: () => GivenGrade) => saving.mutate({ attemptId: item.attemptId, read });

  // biome-ignore lint/correctness/useExhaustiveDependencies: each answer begins afresh, with its points selected
  useLayoutEffect(() => {
    reset();
    pointsField.current?.focus({ preventScroll: true });
    pointsField.current?.select();
    const card = pointsField.current?.closest(".card");
    if (onStep && card && card.getBoundingClientRect().top < 0) card.scrollIntoView();
  }, [item.attemptId]);

  const save = (draft: Draft) => send(() => gradeOf(draft, computed === null));

  function submit() {
    if (isPending || isOvertaken) return;
    if (isChanged || !onStep) save(draft);
    else onStep(1);
  }

  function retype(part: Partial<Draft>) {
    if (isPending) return;
    reset();
    edit(part);
  }

  function reuse({ text, points }: UsedComment) {
    retype({ comment: text, ...(points !== null && { points: String(points) }) });
    pointsField.current?.focus();
  }

  function onPointsKey(event: KeyboardEvent) {
    if (isPending || event.ctrlKey || event.metaKey || event.altKey) return;
    const by = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const used = comments.find((_, position) => letter(position) === event.key.toUpperCase());
    if (by && onStep) onStep(by);
    else if (used) reuse(used);
    else return;
    event.preventDefault();
  }

  function keepTheirs() {
    set(undefined);
    toast("Your text is discarded", () => set(draft));
    pointsField.current?.focus();
  }

  function takeBack() {
    send(() => ({ points: null, comment: null, revision }));
  }

  const problems = error instanceof ApiError ? error.details : [];
  const isOverride = item.shown.type !== "open";
  return (
    <form
      className="grade-form stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.repeat || event.ctrlKey || event.metaKey)) return;
        // A held Enter would race through the answers.
        event.preventDefault();
        if (!event.repeat) submit();
      }}
    >
      {isOvertaken && <GradeConflict item={item} onMine={() => save({ ...draft, revision })} onTheirs={keepTheirs} />}
      {error && !isOvertaken && problems.length === 0 && <Notice tone="danger">{error.message}</Notice>}
      <FieldProblems problems={problems}>
        <div className="grade-fields">
          <TextField
            {...AS_TYPED}
            ref={pointsField}
            name="points"
            label={`Points, of ${item.worth}`}
            inputMode="decimal"
            hint={isOverride && `The key gives ${computed}.`}
            value={draft.points}
            onChange={({ target }) => retype({ points: target.value })}
            onKeyDown={onPointsKey}
          />
          <TextArea
            ref={commentField}
            name="comment"
            label="Comment"
            dir="auto"
            rows={2}
            hint={`The student reads it.${isOverride ? " Other points than the key’s need one." : ""}`}
            value={draft.comment}
            onChange={({ target }) => retype({ comment: target.value })}
          />
        </div>
      </FieldProblems>
      <div className="cluster">
        <Button type="submit" variant="primary" busy={isPending || isOvertaken}>
          {onStep ? "Save and go on" : "Save"}
        </Button>
        {given !== null && (
          <Button variant="quiet" busy={isPending} onClick={takeBack}>
            {isOverride ? "Use the key’s points" : "Take the points back"}
          </Button>
        )}
        <span className="muted small" role="status">
          {isChanged && !isPending && "Not saved"}
        </span>
      </div>
      <UsedComments comments={comments} onPick={reuse} />
      {onStep && (
        <p className="key-hints muted small">
          In the points field, <kbd>Enter</kbd> saves, <kbd>↑</kbd> and <kbd>↓</kbd> go to other answers, and a letter
          reuses that comment. In the comment, <kbd>Ctrl</kbd> <kbd>Enter</kbd> saves.
        </p>
      )}
    </form>
  );
}
