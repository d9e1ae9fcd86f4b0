import { t } from "@lingui/core/macro";
import { useState } from "react";
import { gradedByHand } from "../../../bank/questions/answers.ts";
import type { Answer } from "../../../bank/questions/kind.ts";
import { QuestionPlayer, QuestionReview } from "../../../bank/questions/Question.tsx";
import { kindOf } from "../../../bank/questions/registry.ts";
import { Captioned, Typed } from "../../../bank/questions/shared/Verdict.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { poolImages } from "../../../platform/text/addresses.ts";
import { RichText } from "../../../platform/text/RichText.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { choiceKeys } from "../../practice/run/choiceKeys.ts";
import { HintButton, TakenHints } from "../../practice/run/Hinting.tsx";
import { RatingChoices, ratingQuestion } from "../../practice/run/Judged.tsx";
import { OUTCOMES } from "../../practice/run/outcomes.ts";
import { useReadiness } from "../../practice/run/useReadiness.ts";
import { useTurnFocus } from "../../practice/run/useTurnFocus.ts";
import type { KeptQuestion } from "../device/store.ts";
import { compare } from "./compare.ts";
import type { Turn } from "./sitting.ts";
import "../../practice/run/run.css";

export type Question = KeptQuestion & Partial<Pick<Schemas["KeptEntry"], "category" | "note">>;

interface AskingProps {
  title: string;
  poolId: number;
  question: Question;
  deal: Schemas["KeptDeal"];
  /** The answer, once the device has saved it. */
  turn: Turn | undefined;
  onGive(given: Pick<Turn["given"], "answer" | "rating">, outcome: Turn["outcome"]): void;
  hintsTaken: number;
  onHint(): void;
  /** Takes back the latest answer, if there is one. */
  onUndo: (() => void) | undefined;
  onward: { label: string; go(): void };
}

/** One question of a sitting: first to be answered, and then with its key. */
export function Asking({
  title,
  poolId,
  question,
  deal,
  turn,
  onGive,
  hintsTaken,
  onHint,
  onUndo,
  onward,
}: AskingProps) {
  const { format, category, note } = question;
  const { shown, hints = [], explanation = question.explanation } = deal;
  const settings = { shown, format, images: poolImages(poolId) };
  const [draft, setDraft] = useState<Answer | null>(null);
  const [isTurnedOver, setTurnedOver] = useState(false);
  const isOpen = gradedByHand(shown) === "all";
  const [showsKey, toRate] = [Boolean(turn) || isTurnedOver, isTurnedOver && !turn];
  const { turn: whole, heading, body, verdict } = useTurnFocus(showsKey, toRate);
  const answer = turn ? (turn.given.answer ?? null) : draft;
  const { isReady, warning } = useReadiness(shown, draft, body);

  const give = (answer: Answer | null, rating?: Schemas["Rating"]) =>
    onGive({ answer, rating }, compare(deal, answer, rating).outcome);
  function check() {
    if (!isReady()) return;
    if (gradedByHand(shown) === "none") give(draft);
    else setTurnedOver(true);
  }
  const pass = !showsKey && !isOpen && (() => give(kindOf(shown.type).blankAnswer));

  useKeys({
    ...(!showsKey && choiceKeys(shown, body)),
    Enter: turn ? onward.go : !toRate && check,
    Escape: () => heading.current?.focus(),
    0: pass,
  });

  const outcome = turn && OUTCOMES[turn.outcome];
  return (
    <div ref={whole} className="run-turn stack">
      <div className="cluster item-heading">
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {category && (
          <Badge>
            <bdi>{category}</bdi>
          </Badge>
        )}
      </div>
      <div ref={body} className="stack">
        {showsKey ? (
          <QuestionReview
            {...settings}
            answer={answer}
            parts={compare(deal, answer, turn?.given.rating).parts}
            answerKey={deal.key}
          />
        ) : (
          <QuestionPlayer {...settings} value={draft} onChange={setDraft} />
        )}
        {!showsKey && <TakenHints hints={hints.slice(0, hintsTaken)} format={format} images={settings.images} />}
        {showsKey && explanation && (
          <Captioned caption={t`Explanation`}>
            <RichText text={explanation} format={format} images={settings.images} />
          </Captioned>
        )}
        {showsKey && note && (
          <Captioned caption={t`Your note`}>
            <Typed text={note} />
          </Captioned>
        )}
      </div>
      <div className="turn-actions cluster">
        {showsKey && (
          <h3 ref={verdict} tabIndex={-1} className="turn-verdict" data-tone={outcome?.tone}>
            {turn ? VERDICTS[turn.outcome] : ratingQuestion(shown)}
          </h3>
        )}
        <p className="muted small" role="status">
          {!showsKey && warning}
        </p>
        {!showsKey && <HintButton taken={hintsTaken} left={Math.max(0, hints.length - hintsTaken)} onTake={onHint} />}
        {pass && (
          <Button variant="quiet" aria-keyshortcuts="0" onClick={pass}>
            {t`I don’t know`}
          </Button>
        )}
        {onUndo && !pass && !toRate && (
          <Button variant="quiet" aria-keyshortcuts="<" onClick={onUndo}>
            {t`Undo`}
          </Button>
        )}
        {toRate ? (
          <RatingChoices hasKeys onRate={(rating) => give(draft, rating)} />
        ) : (
          <Button variant="primary" onClick={turn ? onward.go : check}>
            {turn ? onward.label : isOpen ? t`Show the answer` : t`Check`}
          </Button>
        )}
      </div>
    </div>
  );
}

/** An answer that is not right may yet earn a part of its point. */
const VERDICTS: Record<Turn["outcome"], string> = {
  right: t`Right`,
  wrong: t`Not right`,
  answered: t`The server will grade this`,
};
