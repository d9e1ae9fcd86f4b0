import { type ReactNode, useId } from "react";
import "./Choices.css";

export interface Choice<T> {
  value: T;
  label: ReactNode;
  description?: ReactNode;
}

interface ChoicesProps<T> {
  legend: string;
  choices: Choice<T>[];
  value: T;
  onChange(value: NoInfer<T>): void;
  /** Short labels side by side, in place of a row each. */
  inline?: boolean;
  hint?: ReactNode;
}

/** One of a few, with all of them in view. */
export function Choices<T extends string>({ legend, choices, value, onChange, inline, hint }: ChoicesProps<T>) {
  const id = useId();
  return (
    <fieldset className="choices" aria-describedby={`${id}-hint`}>
      <legend>{legend}</legend>
      <div className={inline ? "choice-list inline" : "choice-list"}>
        {choices.map((choice, index) => (
          <label key={choice.value} className="choice">
            <input
              type="radio"
              name={id}
              value={choice.value}
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
              aria-labelledby={`${id}-${index}`}
              aria-describedby={choice.description ? `${id}-${index}-description` : undefined}
            />
            <span id={`${id}-${index}`} className="choice-label">
              {choice.label}
            </span>
            {choice.description && (
              <span id={`${id}-${index}-description`} className="choice-description muted">
                {choice.description}
              </span>
            )}
          </label>
        ))}
      </div>
      <p id={`${id}-hint`} className="choices-hint muted small" aria-live="polite">
        {hint}
      </p>
    </fieldset>
  );
}
