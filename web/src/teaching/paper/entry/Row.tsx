import { t } from "@lingui/core/macro";
import { type KeyboardEvent, memo, useState } from "react";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { each } from "../../../bank/questions/shared/lists.ts";
import type { Schemas } from "../../../platform/api/client.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextArea } from "../../../platform/ui/Field.tsx";
import { leavesOf, type Shown } from "../sheets.ts";
import { AnswerBox, PointsBox } from "./Box.tsx";
import type { Saver, Standing } from "./Saver.ts";
import { slotsOf } from "./slots.ts";
import { focusOn, rowId, stopAfter, stopBefore } from "./stops.ts";
import { answerBox, entryOf, pointsBox, type Typed, typedOf } from "./typed.ts";

/** Which boxes Enter goes through. */
export type Mode = "answers" | "points";

interface RowProps {
  item: Schemas["EnteredItem"];
  number: number;
  mode: Mode;
  saver: Saver;
  standing: Standing;
  onReload(): void;
}

/** The boxes of one question. */
export const Row = memo(function Row({ item: { question, entry }, number, mode, saver, standing, onReload }: RowProps) {
  const { id, shown, format, worth, partWorths } = question;
  const [typed, setTyped] = useState(() => typedOf(question, entry));
  // Half of an order is no mistake while it is being typed.
  const [isTyping, setTyping] = useState(false);
  const { problems } = entryOf(question, typed);
  const problem = isTyping ? undefined : problems[0];
  const problemId = `${rowId(id)}-problem`;
  const hasParts = shown.type === "parts";
  const title = t`Question ${number}`;

  function change(changes: Partial<Typed>) {
    const after = { ...typed, ...changes };
    const { entry, problems } = entryOf(question, after);
    setTyped(after);
    setTyping(true);
    saver.change(id, problems.length === 0 ? entry : undefined);
  }

  function settle() {
    setTyping(false);
    saver.flush();
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const { key, shiftKey, target, currentTarget: row, nativeEvent } = event;
    if (!(target instanceof HTMLInputElement) || nativeEvent.isComposing || event.defaultPrevented) return;
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(key)) return;
    event.preventDefault();
    if (key === "ArrowUp" || (key === "Enter" && shiftKey)) return focusOn(stopBefore(target));
    if (key === "ArrowDown") return focusOn(stopAfter(target));
    if (problems.some(({ box }) => box === target.name)) return settle();
    const next = stopAfter(target.name === pointsBox() && typed.points.trim() ? row : target);
    if (mode === "answers" && !typed.restIsBlank && !row.contains(next ?? null)) change({ restIsBlank: true });
    focusOn(next);
  }

  const box = (name: string, label: string) => ({
    name,
    label,
    problemId: problem?.box === name ? problemId : undefined,
  });

  function answers(leaf: Shown, position: number, name: string) {
    const texts = typed.answers[position] ?? [];
    const write = (slot: number) => (text: string) =>
      change({ answers: typed.answers.with(position, texts.with(slot, text)) });
    if (leaf.type === "open") {
      return (
        <Disclosure
          summary={
            <>
              {t`Type it out`}
              <span className="visually-hidden">: {name}</span>
            </>
          }
          startsOpen={Boolean(texts[0])}
        >
          <TextArea
            label={t`${{ question: name }}, answer`}
            hideLabel
            hint={t`Without points, a typed answer waits under Grading.`}
            dir="auto"
            rows={4}
            value={texts[0]}
            onChange={({ target }) => write(0)(target.value)}
          />
        </Disclosure>
      );
    }
    return each(slotsOf(leaf), (slot, at) => (
      <AnswerBox
        {...box(
          answerBox(position, at),
          slot.blank ? t`${{ question: name }}, blank ${{ blank: slot.blank }}` : t`${{ question: name }}, answer`,
        )}
        slot={slot}
        value={texts[at] ?? ""}
        isStop={mode === "answers"}
        onChange={write(at)}
      />
    ));
  }

  function part(leaf: Shown, position: number) {
    const name = t`Question ${number}, part ${{ part: partLabel(position) }}`;
    return (
      <div className="entry-line">
        <span className="entry-number muted">{partLabel(position)}</span>
        <div className="entry-prompt">
          <Excerpt of={{ excerpt: leaf.view.prompt, format }} />
        </div>
        <div className="entry-answers">{answers(leaf, position, name)}</div>
        <PointsBox
          {...box(pointsBox(position), t`${{ question: name }}, points`)}
          worth={partWorths[position] ?? 0}
          value={typed.partPoints[position] ?? ""}
          isStop={mode === "points" || leaf.type === "open"}
          onChange={(text) => change({ points: "", partPoints: typed.partPoints.with(position, text) })}
        />
      </div>
    );
  }

  const message = problem?.message ?? standing.refusal?.message;
  return (
    <li id={rowId(id)} className="entry-row" onKeyDown={onKeyDown} onBlur={settle}>
      <div className="entry-line">
        <strong className="entry-number">{number}</strong>
        <div className="entry-prompt">
          <Excerpt of={{ excerpt: shown.view.prompt, format }} />
        </div>
        <div className="entry-answers">{!hasParts && answers(shown, 0, title)}</div>
        <PointsBox
          {...box(pointsBox(), t`${{ question: title }}, points`)}
          worth={worth}
          value={typed.points}
          isStop={mode === "points" || shown.type === "open"}
          onChange={(points) => change({ points, partPoints: typed.partPoints.map(() => "") })}
        />
        <div className="entry-standing">{badgeOf(standing, typed, isTyping)}</div>
      </div>
      {hasParts && each(leavesOf(shown), part)}
      {message && (
        <div className="entry-problem cluster">
          <p id={problemId} className="field-problem small" role="alert">
            {message}
          </p>
          {standing.refusal?.code === "entry_conflict" && (
            <Button small onClick={onReload}>
              {t`Show what is stored`}
            </Button>
          )}
        </div>
      )}
    </li>
  );
});

function badgeOf({ state, isComplete }: Standing, { answers, points, partPoints }: Typed, isTyping: boolean) {
  const isEmpty = [...answers.flat(), points, ...partPoints].every((text) => !text.trim());
  if (state === "saving") return <span className="muted small">{t`Saving…`}</span>;
  if (state === "mistyped" && isTyping) return null;
  if (state === "retrying") return <Badge tone="warning">{t`Retrying`}</Badge>;
  if (state !== "saved") return <Badge tone="danger">{t`Not saved`}</Badge>;
  if (!isComplete) return !isEmpty && <Badge tone="warning">{t`Incomplete`}</Badge>;
  return isEmpty ? <Badge>{t`Left blank`}</Badge> : <Badge tone="success">{t`Saved`}</Badge>;
}
