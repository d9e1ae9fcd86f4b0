import { t } from "@lingui/core/macro";
import type { ReviewProps } from "../kind.ts";
import { each } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import { Captioned, NoAnswer, toneOf, Verdict } from "../shared/Verdict.tsx";
import type { Given, View } from "./index.ts";
import "./Player.css";

export function Review({ view, answer: { targets }, parts, answerKey }: ReviewProps<View, Given>) {
  return (
    <>
      <Text>{view.prompt}</Text>
      <ul className="options">
        {each(view.prompts, ({ text }, position) => {
          const part = parts[position];
          const picked = view.targets[targets[position] ?? -1];
          // The key words a pair as "prompt → target".
          const rightTarget = answerKey[position]?.slice(`${text} → `.length);
          return (
            <li className="option pair" data-tone={toneOf(part)}>
              <Text>{text}</Text>
              <div className="option-body stack tight">
                {picked ? <Text>{picked.text}</Text> : <NoAnswer />}
                <Verdict part={part} />
                {rightTarget && !part?.right && (
                  <Captioned caption={t`Right answer`}>
                    <Text>{rightTarget}</Text>
                  </Captioned>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
