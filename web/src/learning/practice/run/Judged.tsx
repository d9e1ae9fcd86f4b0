import { useMutation } from "@tanstack/react-query";
import { Captioned } from "../../../bank/questions/parts/Verdict.tsx";
import { QuestionReview } from "../../../bank/questions/Question.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { poolImages } from "../../../platform/text/addresses.ts";
import { RichText } from "../../../platform/text/RichText.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { give, type Item, type Rating } from "./run.ts";

export function Judged({ item, result, poolId }: { item: Item; result: Schemas["ItemResult"]; poolId: number }) {
  const { shown, format, answer } = item;
  const { parts, key, explanation } = result;
  const images = poolImages(poolId);
  return (
    <>
      <QuestionReview {...{ shown, format, images, parts }} answer={answer ?? null} answerKey={key} />
      {explanation && (
        <Captioned caption="Explanation">
          <RichText text={explanation} format={format} images={images} />
        </Captioned>
      )}
    </>
  );
}

const RATINGS: [Rating, string][] = [
  ["again", "Not at all"],
  ["hard", "With effort"],
  ["good", "Well"],
  ["easy", "Easily"],
];

interface RatingButtonsProps {
  runId: number;
  position: number;
  hasKeys?: boolean;
  onRated?(): void;
}

export function RatingButtons({ runId, position, hasKeys, onRated }: RatingButtonsProps) {
  const { mutate: rate, isPending } = useMutation({
    mutationFn: (rating: Rating) => give(runId, position, { rating }),
    onSuccess: onRated,
    onError: toastFailure,
  });
  useKeys(hasKeys ? Object.fromEntries(RATINGS.map(([rating], index) => [index + 1, () => rate(rating)])) : {});
  return (
    <div className="cluster">
      {RATINGS.map(([rating, label], index) => (
        <Button key={rating} busy={isPending} onClick={() => rate(rating)}>
          {hasKeys && <span className="muted">{index + 1}</span>} {label}
        </Button>
      ))}
    </div>
  );
}
