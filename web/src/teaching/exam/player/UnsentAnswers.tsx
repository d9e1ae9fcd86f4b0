import { t } from "@lingui/core/macro";
import { AnswerFiles } from "../../../bank/questions/files/AnswerFiles.tsx";
import { QuestionReview } from "../../../bank/questions/Question.tsx";
import { attemptImages } from "../../../platform/text/addresses.ts";
import { Card } from "../../../platform/ui/Card.tsx";
import { attachedTo } from "../answers/attached.ts";
import { typedIn } from "../answers/fields.ts";
import type { Answers } from "../answers/Outbox.ts";
import { type Payload, wanted } from "../answers/slot.ts";
import type { Item } from "../exam.ts";

/** The answers that the server lacks, in the paper's order. A flag alone is no answer. */
export const unsentIn = ({ slots, positions }: Answers) =>
  [...slots]
    .filter(([, slot]) => slot.draft?.payload !== undefined)
    .map(([itemId, slot], index) => ({ itemId, slot, position: positions.get(itemId) ?? index + 1 }))
    .sort((a, b) => a.position - b.position);

/** Answers without their question, of which only what was typed or attached can be told. */
export function OwnWords({ payloads }: { payloads: Payload[] }) {
  const typed = payloads.flatMap(typedIn).join("\n\n");
  const files = [...new Map(payloads.flatMap(attachedTo).map((file) => [file.hash, file])).values()];
  return typed || files.length > 0 ? (
    <>
      {typed && (
        <p className="exam-own-words" dir="auto">
          {typed}
        </p>
      )}
      <AnswerFiles files={files} />
    </>
  ) : (
    <p className="muted">{t`This answer has no typed words, so it cannot be shown without its question.`}</p>
  );
}

interface UnsentAnswersProps {
  attemptId: number;
  /** There are none while the paper is withheld. */
  items: Item[];
  answers: Answers;
}

export function UnsentAnswers({ attemptId, items, answers }: UnsentAnswersProps) {
  return unsentIn(answers).map(({ itemId, slot, position }) => {
    const [item, { payload }] = [items.find(({ id }) => id === itemId), wanted(slot)];
    return (
      <Card key={itemId} title={t`Question ${{ number: position }}, unsent`}>
        {item ? (
          <QuestionReview shown={item} format={item.format} images={attemptImages(attemptId)} answer={payload} />
        ) : (
          <OwnWords payloads={[payload]} />
        )}
      </Card>
    );
  });
}
