import { plural, t } from "@lingui/core/macro";
import { gradedByHand } from "../../../bank/questions/answers.ts";
import { QuestionReview } from "../../../bank/questions/Question.tsx";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { Captioned } from "../../../bank/questions/shared/Verdict.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { useRetried } from "../../../platform/api/useRetried.ts";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { andList } from "../../../platform/language/format.ts";
import { poolImages } from "../../../platform/text/addresses.ts";
import { RichText } from "../../../platform/text/RichText.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { RetryNotice } from "../../../platform/ui/RetryNotice.tsx";
import { give, type Item, type Rating } from "./run.ts";

export function Judged({ item, result, poolId }: { item: Item; result: Schemas["ItemResult"]; poolId: number }) {
  const { shown, format, answer } = item;
  const { parts, key, explanation } = result;
  const images = poolImages(poolId);
  return (
    <>
      <QuestionReview {...{ shown, format, images, parts }} answer={answer ?? null} answerKey={key} />
      {explanation && (
        <Captioned caption={t`Explanation`}>
          <RichText text={explanation} format={format} images={images} />
        </Captioned>
      )}
    </>
  );
}

export function ratingQuestion(shown: Schemas["View"]): string {
  if (shown.type !== "parts" || gradedByHand(shown) === "all") return t`How well did you recall it?`;
  const labels = shown.view.parts.flatMap((part, position) =>
    gradedByHand(part) === "all" ? partLabel(position) : [],
  );
  const parts = andList(labels);
  return plural(
    { count: labels.length },
    { one: `How well did you recall part ${parts}?`, other: `How well did you recall parts ${parts}?` },
  );
}

const RATINGS: [Rating, string][] = [
  ["again", t`Not at all`],
  ["hard", t`With effort`],
  ["good", t`Well`],
  ["easy", t`Easily`],
];

interface RatingChoicesProps {
  onRate(rating: Rating): void;
  busy?: boolean;
  hasKeys?: boolean;
}

export function RatingChoices({ onRate, busy, hasKeys }: RatingChoicesProps) {
  useKeys(hasKeys ? Object.fromEntries(RATINGS.map(([rating], index) => [index + 1, () => onRate(rating)])) : {});
  return (
    <div className="cluster rating-choices">
      {RATINGS.map(([rating, label], index) => (
        <Button key={rating} busy={busy} onClick={() => onRate(rating)}>
          {hasKeys && <span className="muted rating-key">{index + 1}</span>} {label}
        </Button>
      ))}
    </div>
  );
}

interface RatingButtonsProps {
  runId: number;
  position: number;
  hasKeys?: boolean;
  onRated?(): void;
}

export function RatingButtons({ runId, position, hasKeys, onRated }: RatingButtonsProps) {
  const sending = useRetried((rating: Rating) => give(runId, position, { rating }), onRated);
  return (
    <div className="stack">
      <RatingChoices onRate={sending.start} busy={sending.isBusy} hasKeys={hasKeys} />
      <div className="rating-notice">
        <RetryNotice of={sending}>{t`Your rating is being sent again.`}</RetryNotice>
      </div>
    </div>
  );
}
