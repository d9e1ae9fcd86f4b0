import { type AriaAttributes, type ComponentProps, type ReactNode, useId } from "react";
import { useFieldProblem } from "./Form.tsx";
import "./Field.css";

interface Labelled {
  label: string;
  /** Where the control's place or placeholder says enough to those who see it. */
  hideLabel?: boolean;
  hint?: ReactNode;
}

interface FieldProps extends Labelled {
  name?: string;
  /** Draws the control, with the attributes that tie it to its label, hint and problem. */
  children(wiring: AriaAttributes & { id: string; className: string }): ReactNode;
}

export function Field({ label, hideLabel, hint, name, children }: FieldProps) {
  const id = useId();
  const problem = useFieldProblem(name);
  const describedBy = [hint && `${id}-hint`, problem && `${id}-problem`].filter(Boolean).join(" ");
  return (
    <div className="field stack tight">
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      {children({
        id,
        className: "control",
        "aria-describedby": describedBy || undefined,
        "aria-invalid": problem ? true : undefined,
      })}
      {problem && (
        <p id={`${id}-problem`} className="field-problem small" role="alert">
          {problem}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hideLabel, hint, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint} name={input.name}>
      {(wiring) => <input dir={input.type ? undefined : "auto"} {...wiring} {...input} />}
    </Field>
  );
}

export function TextArea({ label, hideLabel, hint, ...area }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint} name={area.name}>
      {(wiring) => <textarea dir="auto" {...wiring} {...area} />}
    </Field>
  );
}

interface SelectFieldProps extends Labelled, ComponentProps<"select"> {
  options: [value: string, label: string][];
}

export function SelectField({ label, hideLabel, hint, options, ...select }: SelectFieldProps) {
  return (
    <Field label={label} hideLabel={hideLabel} hint={hint} name={select.name}>
      {(wiring) => (
        <select {...wiring} {...select}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
