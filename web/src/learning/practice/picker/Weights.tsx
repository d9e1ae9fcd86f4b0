import { plural, t } from "@lingui/core/macro";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { Progress } from "../practice.ts";
import type { Settings } from "./settings.ts";

interface WeightsProps {
  categories: Progress["categories"];
  weights: Settings["weights"];
  onChange(weights: Settings["weights"]): void;
}

export function Weights({ categories, weights, onChange }: WeightsProps) {
  const typed = new Map(Object.entries(weights));
  return (
    <Disclosure summary={t`Weight by category`} startsOpen={categories.some(({ path }) => typed.get(path))}>
      <p className="muted small">
        {t`Give each category its share of the real exam, such as 30 for 30%. Once one has a weight, those without are left out.`}
      </p>
      <div className="columns">
        {categories.map(({ path, questions }) => (
          <TextField
            key={path}
            label={path}
            hint={plural({ count: questions }, { one: "# question", other: "# questions" })}
            type="number"
            inputMode="decimal"
            min={0}
            max={100}
            step={0.1}
            autoComplete="off"
            value={typed.get(path) ?? ""}
            onChange={({ target }) => onChange({ ...weights, [path]: target.value })}
          />
        ))}
      </div>
    </Disclosure>
  );
}
