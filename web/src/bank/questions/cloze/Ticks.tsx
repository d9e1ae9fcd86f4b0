import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { each, letter } from "../shared/lists.ts";
import { Text } from "../shared/Text.tsx";
import "../mcq/Player.css";

interface TicksProps {
  /** The blank's. */
  number: number;
  choices: Schemas["ShownChoice"][];
  value: number[];
  onChange(ticked: number[]): void;
  disabled?: boolean;
}

/** The choices of a blank of which several can be ticked. They stand below the text, where each has room. */
export function Ticks({ number, choices, value, onChange, disabled }: TicksProps) {
  const toggled = (position: number) =>
    [...choices.keys()].filter((other) => value.includes(other) !== (other === position));
  return (
    <fieldset className="options ticks" disabled={disabled}>
      <legend className="caption">{t`Blank ${number}: tick all that apply`}</legend>
      {each(choices, ({ text }, position) => (
        <label className="option pick">
          <input type="checkbox" checked={value.includes(position)} onChange={() => onChange(toggled(position))} />
          <span className="option-label">{letter(position)}</span>
          <div className="option-body">
            <Text>{text}</Text>
          </div>
        </label>
      ))}
    </fieldset>
  );
}
