import { t } from "@lingui/core/macro";
import { type ComponentProps, useState } from "react";
import { TextField } from "../../../platform/ui/Field.tsx";
import { authorsNumber } from "../shared/numbers.ts";
import { AS_TYPED } from "../shared/typing.ts";
import { unmistakable } from "../shared/unmistakable.ts";

type Value = number | string | undefined;

interface NumberFieldProps extends Omit<ComponentProps<typeof TextField>, "value" | "onChange"> {
  value: Value | null;
  onChange(value: Value): void;
  /** Shows a share from 0 to 1 as 0 to 100. */
  percent?: boolean;
}

/** A text field, because a browser's own number field drops the comma of `1,5` without a word. */
/** For what is no number to `authorsNumber`. */
function hintAt(typed: string): string {
  const text = typed.trim();
  if (!/^[-+−]?\d{1,3},\d{3}$/.test(text)) return t`Write it as 2.5, 2,5 or 6e23, with no comma between thousands.`;
  return t`This has two readings. Write ${{ decimals: `${text}0` }} for decimals, or ${{ thousands: text.replace(",", "") }} for thousands.`;
}

export function NumberField({ value, onChange, percent, hint, ...input }: NumberFieldProps) {
  const [typed, setTyped] = useState("");
  const scaled = (number: number, by: number) => (percent ? Number((number * by).toPrecision(12)) : number);

  function read(text: string): Value {
    const number = authorsNumber(percent ? text.replace(/%\s*$/, "") : text);
    return number === undefined ? text || undefined : scaled(number, 0.01);
  }

  const written = typeof value === "number" ? String(scaled(value, 100)) : (value ?? "");
  const text = read(typed) === value ? typed : written;
  const number = authorsNumber(text);
  const reading =
    typeof value === "string" && value
      ? hintAt(value)
      : number !== undefined && /[1-9]\d*\.\d{3}$/.test(text) && t`Read as ${{ number: unmistakable(number) }}`;

  return (
    <TextField
      {...AS_TYPED}
      {...input}
      hint={reading || hint}
      value={text}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(read(target.value));
      }}
    />
  );
}
