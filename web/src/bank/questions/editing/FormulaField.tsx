import { t } from "@lingui/core/macro";
import type { ComponentProps } from "react";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { AS_TYPED } from "../shared/typing.ts";
import { withDecimalPoints } from "./formulas.ts";
import { useTyped } from "./useTyped.ts";

interface FormulaFieldProps extends Omit<ComponentProps<typeof TextField>, "value" | "onChange"> {
  value: string;
  onChange(formula: string): void;
}

export function FormulaField({ value, onChange, hint, ...input }: FormulaFieldProps) {
  const typed = useTyped(value, value, withDecimalPoints, onChange);
  return (
    <TextField
      {...AS_TYPED}
      {...input}
      {...typed}
      data-formula
      dir="ltr"
      hint={typed.value === value ? hint : t`Read as ${{ formula: value }}`}
    />
  );
}

const EXAMPLES = [
  [t`Arithmetic`, "m*v^2/2", t`Write variables without [[ ]], and * between two of them.`],
  [t`Numbers`, "9.81  6.02e23  pi  e"],
  [t`Functions`, "sqrt(x)  abs(x)  exp(x)  ln(x)  log10(x)  round(x, 2)  min(a, b)  max(a, b)  mod(a, b)"],
  [
    t`Angles`,
    "sin(x)  cos(x)  tan(x)  arcsin(x)",
    t`They are in radians. For degrees, write sin(rad(x)) or deg(arcsin(x)).`,
  ],
  [t`Comparisons`, "a > b  a <= b  a = b  a != b", t`Join them with and, or, not. if(a > b, a, b) picks a value.`],
] as const;

export function FormulaHelp() {
  return (
    <div className="for-editing">
      <Disclosure summary={t`What a formula may contain`}>
        <dl className="formula-help small">
          {EXAMPLES.map(([topic, examples, remark]) => (
            <div key={topic}>
              <dt className="muted">{topic}</dt>
              <dd>
                <p className="cluster">
                  {examples.split("  ").map((example) => (
                    <code key={example}>{example}</code>
                  ))}
                </p>
                {remark}
              </dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </div>
  );
}
