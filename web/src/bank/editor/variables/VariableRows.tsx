import { plural, t } from "@lingui/core/macro";
import { useRef } from "react";
import { SelectField, TextArea, TextField } from "../../../platform/ui/Field.tsx";
import { FormulaField } from "../../questions/editing/FormulaField.tsx";
import { NumberField } from "../../questions/editing/NumberField.tsx";
import { ListProblem, Rows, type RowWords } from "../../questions/editing/Rows.tsx";
import { useTyped } from "../../questions/editing/useTyped.ts";
import { AS_TYPED } from "../../questions/shared/typing.ts";
import { newVariable, type Variable } from "../extras.ts";
import { listAsText, listIn } from "./values.ts";
import "./variables.css";

const VARIABLE_WORDS: RowWords = {
  add: t`Add variable`,
  remove: (number) => t`Remove variable ${number}`,
  up: (number) => t`Move variable ${number} up`,
  down: (number) => t`Move variable ${number} down`,
};

const MOST_VARIABLES = 50;

const KINDS = { range: t`A range`, list: t`A list`, formula: t`A formula` };

type Kind = keyof typeof KINDS;

const kindOf = ({ formula, choose }: Variable): Kind => (formula != null ? "formula" : choose ? "list" : "range");

const asKind = (name: string, kind: Kind): Variable =>
  ({ range: newVariable(name), list: { name, choose: [""] }, formula: { name, formula: "" } })[kind];

export function VariableRows({ variables, onChange }: { variables: Variable[]; onChange(all: Variable[]): void }) {
  return (
    <Rows
      name="variables"
      title={t`Variables`}
      hint={t`Each learner gets their own values. In any text, [[h]] shows the value of h.`}
      words={VARIABLE_WORDS}
      least={0}
      most={MOST_VARIABLES}
      empty={newVariable("")}
      items={variables}
      onChange={onChange}
    >
      {({ item, ...row }) => <VariableRow variable={item} {...row} />}
    </Rows>
  );
}

interface FieldsProps {
  name: string;
  variable: Variable;
  set(variable: Variable): void;
}

function VariableRow({ number, ...fields }: FieldsProps & { number: number }) {
  const { name, variable, set } = fields;
  const kind = kindOf(variable);
  const Fields = { range: RangeFields, list: ListFields, formula: FormulaFields }[kind];
  const setAside = useRef(new Map<string, Variable>());

  /** What was typed is there again on coming back. */
  function pick(next: Kind) {
    setAside.current.set(`${kind} ${variable.name}`, variable);
    set(setAside.current.get(`${next} ${variable.name}`) ?? asKind(variable.name, next));
  }

  return (
    <fieldset className="rows variable-row" aria-label={t`Variable ${number}`} data-field={name}>
      <div className="row-fields narrow-fit">
        <TextField
          {...AS_TYPED}
          label={t`Name`}
          name={`${name}.name`}
          data-formula
          value={variable.name}
          onChange={({ target }) => set({ ...variable, name: target.value.replace(/[\s[\]]/g, "") })}
        />
        <SelectField
          label={t`Comes from`}
          options={Object.entries(KINDS)}
          value={kind}
          onChange={({ target }) => pick(target.value as Kind)}
        />
      </div>
      <Fields {...fields} />
      <ListProblem name={name} />
    </fieldset>
  );
}

function RangeFields({ name, variable, set }: FieldsProps) {
  const { min, max, step } = variable;
  const isWhole = [min, max].every((end) => typeof end !== "number" || (Number.isInteger(end) && Math.abs(end) < 1e12));
  return (
    <div className="row-fields range">
      <NumberField
        label={t({ message: "From", context: "range" })}
        name={`${name}.min`}
        value={min}
        onChange={(min = "") => set({ ...variable, min })}
      />
      <NumberField
        label={t({ message: "To", context: "range" })}
        name={`${name}.max`}
        value={max}
        onChange={(max = "") => set({ ...variable, max })}
      />
      <NumberField
        label={t`In steps of`}
        name={`${name}.step`}
        placeholder={isWhole ? "1" : t`Last digit`}
        value={step}
        onChange={(step) => set({ ...variable, step })}
      />
    </div>
  );
}

function ListFields({ name, variable, set }: FieldsProps) {
  const values = (variable.choose ?? []).filter((value) => value !== "");
  const typed = useTyped(values, listAsText(values), listIn, (values) =>
    set({ ...variable, choose: values.length > 0 ? values : [""] }),
  );
  const [value] = values;
  const hint =
    value === undefined
      ? t`Numbers or words, with a semicolon between them.`
      : plural(
          { count: values.length },
          {
            one: `Every learner gets ${value}. Put a semicolon between values.`,
            other: "Each learner gets one of these # values.",
          },
        );
  return (
    <TextArea
      {...AS_TYPED}
      {...typed}
      label={t`Values`}
      name={`${name}.choose`}
      hint={hint}
      placeholder={t`As in 9.81; 1.62`}
      dir="auto"
      rows={1}
      data-list
    />
  );
}

function FormulaFields({ name, variable, set }: FieldsProps) {
  const { digits, decimals } = variable;
  return (
    <>
      <FormulaField
        label={t`Formula`}
        name={`${name}.formula`}
        placeholder={t`As in sqrt(2*h/g)`}
        value={variable.formula ?? ""}
        onChange={(formula) => set({ ...variable, formula })}
      />
      <div className="row-fields narrow-fit">
        <NumberField
          label={t`Significant digits`}
          name={`${name}.digits`}
          placeholder={t`As needed`}
          value={digits}
          onChange={(digits) => set({ ...variable, digits, decimals: undefined })}
        />
        <NumberField
          label={t`Or decimals`}
          name={`${name}.decimals`}
          placeholder={t`As needed`}
          value={decimals}
          onChange={(decimals) => set({ ...variable, decimals, digits: undefined })}
        />
      </div>
      <p className="muted small for-editing">
        {(digits ?? decimals) == null
          ? t`It may use the variables above it.`
          : t`It is rounded where a text shows it. If the question shows it, the key uses the rounded value too.`}
      </p>
    </>
  );
}
