import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { number, percent } from "../../../platform/language/format.ts";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { each } from "../shared/lists.ts";
import { authorsNumber } from "../shared/numbers.ts";
import { AS_TYPED } from "../shared/typing.ts";
import { TOLERANCES, type Tolerance } from "./answers.ts";
import type { Accepted } from "./lists.ts";
import { NumberField } from "./NumberField.tsx";

const EXACT = { maximumSignificantDigits: 15 };

const WORDS: Record<Tolerance, { option: string; label: string; says(amount: number): string }> = {
  tolerance: {
    option: t`An amount`,
    label: t`Give or take`,
    says: (amount) => t`An answer within ${{ amount: number(amount, EXACT) }} of it is right.`,
  },
  tolerancePercent: {
    option: t`A percentage`,
    label: t`Percent either way`,
    says: (share) => t`An answer within ${{ amount: percent(share, EXACT) }} of it is right.`,
  },
  significantDigits: {
    option: t`Digits`,
    label: t`Significant digits`,
    says: (digits) =>
      plural(
        { count: digits },
        {
          one: "An answer that agrees with it to # significant digit is right.",
          other: "An answer that agrees with it to # significant digits is right.",
        },
      ),
  },
};

function consequences(answer: Accepted): string[] {
  const near = TOLERANCES.flatMap((kind) => {
    const amount = answer[kind];
    return typeof amount === "number" && amount > 0 ? WORDS[kind].says(amount) : [];
  });
  const exact =
    answer.formula == null
      ? t`Only this exact number is right.`
      : t`Only the exact value is right, or 3 digits or more of one that never ends.`;
  const ofUnit = [
    answer.unitRequired ? t`A number without its unit is wrong.` : t`Learners may leave the unit out.`,
    answer.convertUnits
      ? t`Another unit of the same kind is converted, as 90 km/h is to 25 m/s.`
      : t`Any way to write this unit is right, and another unit is wrong.`,
  ];
  return [...(near.length > 0 ? near : [exact]), ...(answer.unit ? ofUnit : [])];
}

export interface AnswerFieldsProps {
  name: string;
  answer: Accepted;
  set(answer: Accepted): void;
}

/** How near a number must be, and in what unit. */
export function QuantityFields({ name, answer, set }: AnswerFieldsProps) {
  // A field stays while it is emptied. A file may have given several tolerances, and each of them gets one.
  const [emptied, setEmptied] = useState<Tolerance>();
  const isGiven = (kind: Tolerance) => answer[kind] != null;
  const [first = emptied ?? "tolerance", ...others] = TOLERANCES.filter(isGiven);

  function pick(kind: Tolerance) {
    setEmptied(kind);
    const usual = { tolerance: undefined, tolerancePercent: 1, significantDigits: 3 }[kind];
    set({ ...answer, [first]: undefined, [kind]: answer[kind] ?? usual });
  }

  /** "2%" is a percentage, in whichever field it is typed. */
  function change(kind: Tolerance, amount: number | string | undefined) {
    const share = typeof amount === "string" && /%\s*$/.test(amount) && authorsNumber(amount.replace("%", ""));
    setEmptied(kind);
    set({ ...answer, ...(share ? { [kind]: undefined, tolerancePercent: share } : { [kind]: amount }) });
  }

  return (
    <>
      <div className="row-fields">
        <SelectField
          label={t`Tolerance`}
          options={TOLERANCES.map((kind) => [kind, WORDS[kind].option])}
          value={first}
          data-unset={!isGiven(first) || undefined}
          onChange={({ target }) => pick(target.value as Tolerance)}
        />
        {each([first, ...others], (kind) => (
          <NumberField
            label={WORDS[kind].label}
            name={`${name}.${kind}`}
            placeholder={kind === "significantDigits" ? t({ message: "All", context: "digits" }) : "0"}
            value={answer[kind]}
            onChange={(amount) => change(kind, amount)}
          />
        ))}
        <TextField
          {...AS_TYPED}
          label={t`Unit`}
          name={`${name}.unit`}
          placeholder={t({ message: "None", context: "unit" })}
          value={answer.unit ?? ""}
          onChange={({ target }) => set({ ...answer, unit: target.value || undefined })}
        />
      </div>
      {(answer.unit || answer.unitRequired || answer.convertUnits) && (
        <div className="checkboxes">
          <Checkbox
            label={t`The unit must be given`}
            checked={answer.unitRequired ?? false}
            onChange={(isRequired) => set({ ...answer, unitRequired: isRequired || undefined })}
          />
          <Checkbox
            label={t`Convert other units`}
            checked={answer.convertUnits ?? false}
            onChange={(converts) => set({ ...answer, convertUnits: converts || undefined })}
          />
        </div>
      )}
      <p className="muted small for-editing">{consequences(answer).join(" ")}</p>
    </>
  );
}
