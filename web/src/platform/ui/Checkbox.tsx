import type { ComponentProps, ReactNode } from "react";
import "./Checkbox.css";

interface CheckboxProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: ReactNode;
  onChange(isChecked: boolean): void;
}

export function Checkbox({ label, onChange, ...input }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...input} />
      {label}
    </label>
  );
}
