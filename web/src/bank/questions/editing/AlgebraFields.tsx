import { t } from "@lingui/core/macro";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { AS_TYPED } from "../shared/typing.ts";
import type { Accepted } from "./lists.ts";
import type { AnswerFieldsProps } from "./QuantityFields.tsx";
import { useTyped } from "./useTyped.ts";

type Form = NonNullable<Accepted["form"]> | "";

const FORMS: Record<Form, [label: string, consequence: string]> = {
  "": [
    t({ message: "Any", context: "form of an expression" }),
    t`Any way to write the same function is right: (x + 1)² as well as x² + 2x + 1.`,
  ],
  expanded: [t`Expanded`, t`The same function is right only if it is multiplied out, as x² + 2x + 1 is.`],
  factored: [t`Factored`, t`The same function is right only if it is written in factors, as (x + 1)² is.`],
};

const listed = (text: string) => text.split(/[\s,;]+/).filter(Boolean);

/** What a learner's algebra may be made of, and what shape it must have. */
export function AlgebraFields({ name, answer, set }: AnswerFieldsProps) {
  const symbols = answer.symbols ?? [];
  const form = answer.form ?? "";
  const typed = useTyped(symbols, symbols.join(", "), listed, (symbols) => set({ ...answer, symbols }));
  return (
    <>
      <div className="row-fields">
        <TextField {...AS_TYPED} {...typed} label={t`Symbols`} name={`${name}.symbols`} placeholder={t`None`} />
        <SelectField
          label={t({ message: "Form", context: "of an expression" })}
          name={`${name}.form`}
          options={Object.entries(FORMS).map(([form, [label]]) => [form, label])}
          value={form}
          onChange={({ target }) => set({ ...answer, form: (target.value as Form) || undefined })}
        />
      </div>
      <p className="muted small for-editing">
        {t`Learners are told the symbols, and may use no others.`} {FORMS[form][1]}
      </p>
    </>
  );
}
