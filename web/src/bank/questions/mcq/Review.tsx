import { t } from "@lingui/core/macro";
import type { ReviewProps } from "../kind.ts";
import { each, letter } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import { Feedback, NoAnswer, toneOf, Verdict } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";
import { inReadersWords } from "./trueOrFalse.ts";

export function Review({ view, answer: { selected }, parts }: ReviewProps<View, Given>) {
  return (
    <>
      <Text>{view.prompt}</Text>
      {selected.length === 0 && <NoAnswer />}
      <ul className="options">
        {each(inReadersWords(view.choices), ({ text }, position) => {
          const part = parts[position];
          const isPicked = selected.includes(position);
          return (
            <li className="option" data-tone={isPicked ? (toneOf(part) ?? "accent") : undefined}>
              <span className="option-label">{letter(position)}</span>
              <div className="option-body stack tight">
                <Text>{text}</Text>
                {isPicked && !part && <p className="caption">{t`Picked`}</p>}
                {isPicked && (
                  <Verdict part={part}>{part?.right ? t`Picked, and right` : t`Picked, but not right`}</Verdict>
                )}
                {!isPicked && part?.right && <Verdict part={part}>{t`Right, but not picked`}</Verdict>}
                <Feedback part={part} />
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
