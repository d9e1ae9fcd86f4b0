import { t } from "@lingui/core/macro";
import { each } from "./lists.ts";
import { Text, type TextSettings, TextSettingsContext } from "./Text.tsx";
import "../Question.css";

/** The hints that have been given. It stays in the page while empty, so that a screen reader reads each as it comes. */
export function Hints({ hints, format, images }: TextSettings & { hints: string[] }) {
  return (
    <TextSettingsContext value={{ format, images }}>
      <div className="hints stack tight" aria-live="polite">
        {each(hints, (text, position) => (
          <div className="hint">
            <p className="caption">{t`Hint ${{ number: position + 1 }}`}</p>
            <Text>{text}</Text>
          </div>
        ))}
      </div>
    </TextSettingsContext>
  );
}
