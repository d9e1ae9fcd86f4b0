import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { Field } from "../../../platform/ui/Field.tsx";
import "./room.css";

/** Digits, because every keyboard has them and none looks like another. */
function newCode(): string {
  const halves = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(halves, (half) => String(half % 10_000).padStart(4, "0")).join(" ");
}

interface CodeFieldProps {
  value: string;
  hint: ReactNode;
  onChange(code: string): void;
}

export function CodeField({ value, hint, onChange }: CodeFieldProps) {
  return (
    <Field label={t`Access code`} name="accessCode" hint={hint}>
      {(wiring) => (
        <div className="code-field cluster">
          <input
            {...wiring}
            dir="auto"
            name="accessCode"
            autoComplete="off"
            spellCheck={false}
            maxLength={64}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
          <Button onClick={() => onChange(newCode())}>{t`Make a code`}</Button>
        </div>
      )}
    </Field>
  );
}
