import { t } from "@lingui/core/macro";
import type { ReviewProps } from "../kind.ts";
import { each } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import { Captioned, NoAnswer, toneOf, Verdict } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";

export function Review({ view, answer: { order }, parts, answerKey }: ReviewProps<View, Given>) {
  const isRight = parts.length > 0 && parts.every(({ right }) => right);
  return (
    <>
      <Text>{view.prompt}</Text>
      {order.length === 0 ? (
        <NoAnswer />
      ) : (
        <ol className="options">
          {order.map((item, place) => (
            <li key={item} className="option" data-tone={toneOf(parts[item])}>
              <span className="option-label">{place + 1}</span>
              <div className="option-body stack tight">
                <Text>{view.items[item]?.text ?? ""}</Text>
                <Verdict part={parts[item]}>{parts[item]?.right ? t`In its place` : t`Out of place`}</Verdict>
              </div>
            </li>
          ))}
        </ol>
      )}
      {answerKey.length > 0 && !isRight && (
        <Captioned caption={t`Right order`}>
          <ol>
            {each(answerKey, (text) => (
              <li>
                <Text>{text}</Text>
              </li>
            ))}
          </ol>
        </Captioned>
      )}
    </>
  );
}
