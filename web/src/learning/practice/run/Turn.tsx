import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { gradedByHand } from "../../../bank/questions/answers.ts";
import type { Answer } from "../../../bank/questions/kind.ts";
import { isBlank, QuestionPlayer } from "../../../bank/questions/Question.tsx";
import { kindOf } from "../../../bank/questions/registry.ts";
import { useRetried } from "../../../platform/api/useRetried.ts";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { percent } from "../../../platform/language/format.ts";
import { poolImages } from "../../../platform/text/addresses.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { RetryNotice } from "../../../platform/ui/RetryNotice.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { questionOf } from "../tally.ts";
import { Afterthoughts } from "./Afterthoughts.tsx";
import { choiceKeys } from "./choiceKeys.ts";
import { HintButton, TakenHints } from "./Hinting.tsx";
import { ItemHeading } from "./ItemHeading.tsx";
import { Judged, RatingButtons, ratingQuestion } from "./Judged.tsx";
import { OUTCOMES } from "./outcomes.ts";
import { awaitsRating, give, type Item, type Run, takeHint } from "./run.ts";
import type { Drafts } from "./useDrafts.ts";
import { useReadiness } from "./useReadiness.ts";
import { useTurnFocus } from "./useTurnFocus.ts";

interface TurnProps {
  run: Run;
  item: Item;
  drafts: Drafts;
  /** Undoes this answer, or before there is one, the latest. */
  onUndo: (() => void) | undefined;
  /** A card that was only turned over has nothing more to tell once it is rated. */
  onCardRated(): void;
  onward: { label: string; repeats?: boolean; go(): void };
}

/** One question of a run that goes on: first to be answered, and then with its feedback. */
export function Turn({ run, item, drafts, onUndo, onCardRated, onward }: TurnProps) {
  const { position, shown, format, result, hints = [], hintsLeft = 0 } = item;
  const images = poolImages(run.poolId);
  const answer = drafts.drafts[position] ?? item.answer ?? null;
  const [isJudged, isOpen, toRate] = [Boolean(result), gradedByHand(shown) === "all", awaitsRating(item)];
  const { turn, heading, body, verdict } = useTurnFocus(isJudged, toRate);
  const toCheck = !isJudged && run.feedback === "each";
  const { isReady, warning } = useReadiness(shown, answer, body);
  const hinting = useMutation({ mutationFn: () => takeHint(run.id, item), onError: toastFailure });

  const send = useRetried(
    (answer: Answer | null) => give(run.id, position, { answer }),
    () => drafts.drop(position, answer),
  );
  function write(answer: Answer) {
    if (send.isSending) return;
    send.giveUp();
    drafts.write(position, answer);
  }
  function check() {
    if (isReady()) send.start(answer);
  }
  const pass = toCheck && !isOpen && (() => send.start(kindOf(shown.type).blankAnswer));

  useKeys({
    ...(!isJudged && choiceKeys(shown, body)),
    Enter: toCheck ? check : !toRate && onward.go,
    Escape: () => heading.current?.focus(),
    0: pass,
  });

  const title = item.repeats ? t`Question ${{ number: item.repeats }} again` : questionOf(position, run.total);
  const unsaved = drafts.held + drafts.refused.length;
  const state = toRate ? ratingQuestion(shown) : OUTCOMES[item.outcome].state;
  return (
    <div ref={turn} className="run-turn stack">
      <ItemHeading run={run} item={item} title={title} headingRef={heading} hasKeys />
      <div ref={body} className="stack">
        {result ? (
          <Judged item={item} result={result} poolId={run.poolId} />
        ) : (
          <QuestionPlayer shown={shown} format={format} images={images} value={answer} onChange={write} />
        )}
        {toCheck && <TakenHints {...{ hints, format, images }} />}
      </div>
      {result && <Afterthoughts run={run} item={item} result={result} onUndo={onUndo} />}
      <div className="turn-actions cluster">
        {isJudged && (
          <h3 ref={verdict} tabIndex={-1} className="turn-verdict" data-tone={OUTCOMES[item.outcome].tone}>
            {item.outcome === "partly" ? t`Partly right: ${{ percent: percent(result?.hundredths ?? 0) }}` : state}
          </h3>
        )}
        <p className="muted small" role="status">
          {!isJudged && warning}
          {unsaved > 0 && (
            <span className="turn-unsaved">
              {plural({ count: unsaved }, { one: "# not saved", other: "# not saved" })}
            </span>
          )}
        </p>
        {toCheck && (
          <HintButton taken={hints.length} left={hintsLeft} busy={hinting.isPending} onTake={hinting.mutate} />
        )}
        {pass && (
          <Button variant="quiet" aria-keyshortcuts="0" onClick={pass}>
            {t`I don’t know`}
          </Button>
        )}
        {toCheck && isOpen && onUndo && (
          <Button variant="quiet" onClick={onUndo}>
            {t`Undo`}
          </Button>
        )}
        {toRate ? (
          <RatingButtons
            runId={run.id}
            position={position}
            hasKeys
            onRated={isBlank(answer) ? onCardRated : undefined}
          />
        ) : (
          <Button
            variant="primary"
            repeats={!isJudged && !toCheck && onward.repeats ? "always" : undefined}
            busy={send.isBusy && toCheck}
            onClick={toCheck ? check : onward.go}
          >
            {!toCheck ? onward.label : isOpen ? t`Show the answer` : t`Check`}
          </Button>
        )}
      </div>
      {!isJudged && <RetryNotice of={send}>{t`Your answer is being sent again.`}</RetryNotice>}
    </div>
  );
}
