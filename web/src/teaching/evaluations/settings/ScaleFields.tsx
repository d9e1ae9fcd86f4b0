import { t } from "@lingui/core/macro";
import { Rows } from "../../../bank/questions/editing/Rows.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import type { TypedScale } from "./values.ts";
import "./settings.css";

type Kind = TypedScale["kind"];

const KINDS: Choice<Kind>[] = [
  { value: "percent", label: t`Percent` },
  { value: "linear", label: t`Linear` },
  { value: "bands", label: t`Bands` },
];

const HINTS: Record<Kind, string> = {
  percent: t`13 of 20 points is 65.`,
  linear: t`From 1 to 6 by steps of 0.1, 13 of 20 points is 4.3. The best grade may be the lower number.`,
  bands: t`A student gets the highest band whose percentage they reach. The lowest starts at 0.`,
};

const ENDS_EARLY = t`The grade moves evenly from no points to the percentage that earns the best, and stays there above it.`;

const LETTERS = { A: 90, B: 80, C: 70, D: 60, F: 0 };

/** What each kind of scale starts out as. */
const USUAL: Record<Kind, TypedScale> = {
  percent: { kind: "percent", passMark: "50" },
  linear: { kind: "linear", min: "1", max: "6", step: "0.1", passMark: "4", bestAt: "" },
  bands: {
    kind: "bands",
    bands: Object.entries(LETTERS).map(([name, from]) => ({ name, from: String(from), passes: from > 0 })),
  },
};

interface ScaleFieldsProps {
  /** As the server names it in a refusal. */
  name?: string;
  scale: TypedScale;
  /** Choosing its kind again brings it back. */
  saved: TypedScale;
  onChange(scale: TypedScale): void;
}

export function ScaleFields({ name: field = "gradingScale", scale, saved, onChange }: ScaleFieldsProps) {
  const figure = (label: string, name: "min" | "max" | "step" | "passMark", value: string) => (
    <TextField
      label={label}
      name={`${field}.${name}`}
      inputMode="decimal"
      autoComplete="off"
      required
      value={value}
      onChange={({ target }) => onChange({ ...scale, [name]: target.value })}
    />
  );
  return (
    <>
      <Choices
        legend={t`Scale`}
        inline
        choices={KINDS}
        value={scale.kind}
        onChange={(kind) => onChange(kind === saved.kind ? saved : USUAL[kind])}
        hint={scale.kind === "linear" && scale.bestAt?.trim() ? ENDS_EARLY : HINTS[scale.kind]}
      />
      {scale.kind === "percent" && (
        <div className="scale-figures">{figure(t`Passing grade, in percent`, "passMark", scale.passMark)}</div>
      )}
      {scale.kind === "linear" && (
        <div className="scale-figures">
          {figure(t`Grade for no points`, "min", scale.min)}
          {figure(t`Grade for all points`, "max", scale.max)}
          {figure(t({ message: "Step", context: "between two grades" }), "step", scale.step)}
          {figure(t`Passing grade`, "passMark", scale.passMark)}
          <TextField
            label={t`Best grade from, in %`}
            name={`${field}.bestAt`}
            inputMode="decimal"
            autoComplete="off"
            placeholder="100"
            value={scale.bestAt ?? ""}
            onChange={({ target }) => onChange({ ...scale, bestAt: target.value })}
          />
        </div>
      )}
      {scale.kind === "bands" && (
        <div className="scale-bands">
          <Rows
            name={`${field}.bands`}
            title={t`Each band’s name, and the percentage that earns it`}
            words={{
              add: t`Add band`,
              remove: (number) => t`Remove band ${number}`,
              up: (number) => t`Move band ${number} up`,
              down: (number) => t`Move band ${number} down`,
            }}
            least={2}
            most={30}
            empty={{ name: "", from: "", passes: true }}
            items={scale.bands}
            onChange={(bands) => onChange({ ...scale, bands })}
          >
            {({ item, name, number, set }) => (
              <div className="scale-band">
                <TextField
                  label={t`Name of band ${number}`}
                  hideLabel
                  required
                  value={item.name}
                  onChange={({ target }) => set({ ...item, name: target.value })}
                />
                <TextField
                  label={t`Percentage of band ${number}`}
                  hideLabel
                  name={`${name}.from`}
                  inputMode="decimal"
                  required
                  value={item.from}
                  onChange={({ target }) => set({ ...item, from: target.value })}
                />
                <Checkbox
                  label={t`Passes`}
                  aria-label={t`Passes: band ${number}`}
                  checked={item.passes}
                  onChange={(passes) => set({ ...item, passes })}
                />
              </div>
            )}
          </Rows>
        </div>
      )}
    </>
  );
}
