import type { ChangeEvent } from "react";
import { useMe } from "../../../identity/account/session.ts";
import { count } from "../../../platform/text/count.ts";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { type Choice, Choices } from "../../../platform/ui/Choices.tsx";
import { SelectField, TextField } from "../../../platform/ui/Field.tsx";
import { Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { useStored } from "../../../platform/ui/useStored.ts";
import { inWords, MODE_NAMES, type Progress, useBegin } from "../practice.ts";
import { changed, optionsOf, type Settings, settingsFor, weighable, withMode } from "./settings.ts";
import { Weights } from "./Weights.tsx";
import "./RunForm.css";

const FEEDBACK: Choice<Settings["feedback"]>[] = [
  { value: "each", label: "After each answer", description: "Learn as you go" },
  { value: "end", label: "At the end", description: "A mock exam, in which answers can be changed" },
];

const SWITCHES = [
  ["shuffleQuestions", "Shuffle the questions"],
  ["shuffleChoices", "Shuffle the choices"],
  ["hideCategory", "Hide the category"],
] as const;

function modes({ today, mistakes }: Progress): Choice<Settings["mode"]>[] {
  const descriptions = [
    ["due", inWords(today) || "Nothing more is due"],
    ["random", "Drawn from the whole quiz"],
    ["ordered", "As the quiz has them"],
    ["mistakes", mistakes > 0 ? `${count(mistakes, "question")} that you last got wrong` : "None at present"],
  ] as const;
  return descriptions.map(([value, description]) => ({ value, label: MODE_NAMES[value], description }));
}

const counted = (name: string, number: number) => `${name} (${number.toLocaleString("en")})`;

function marks({ questions, important, disabled }: Progress): [string, string][] {
  const options: [string, string][] = [["", counted(disabled > 0 ? "All but the hidden" : "All", questions)]];
  if (important > 0) options.push(["important", counted("Starred", important)]);
  if (disabled > 0) options.push(["disabled", counted("Hidden", disabled)]);
  return options;
}

export function RunForm({ progress }: { progress: Progress }) {
  const key = `practice-${useMe().id}-${progress.poolId}`;
  const [remembered, remember] = useStored<Partial<Settings>>("localStorage", key, {});
  const settings = settingsFor(progress, remembered);
  const set = (changes: Partial<Settings>) => remember(() => changed(settings, changes));
  const begin = useBegin();
  const toWeigh = weighable(progress, settings);

  const bound = (name: "category" | "marked" | "count" | "from" | "to" | "minutes") => ({
    name,
    value: settings[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) => set({ [name]: target.value }),
  });
  const number = { type: "number", inputMode: "numeric", min: 1, autoComplete: "off" } as const;
  const categories = progress.categories.map(({ path, questions }): [string, string] => [
    path,
    counted(path, questions),
  ]);

  return (
    <div className="run-form">
      <Form onSubmit={() => begin({ poolId: progress.poolId, ...optionsOf(progress, settings) })}>
        <Choices
          legend="What to ask"
          choices={modes(progress)}
          value={settings.mode}
          onChange={(mode) => set(withMode(mode))}
        />
        <div className="columns">
          <SelectField label="Category" options={[["", "All"], ...categories]} {...bound("category")} />
          <SelectField label="Marks" options={marks(progress)} {...bound("marked")} />
        </div>
        <div className="columns run-numbers">
          <TextField label="How many" placeholder="All" max={5000} {...number} {...bound("count")} />
          <TextField label="Minutes allowed" placeholder="No limit" max={1440} {...number} {...bound("minutes")} />
          <TextField label="From number" placeholder="First" max={1e6} {...number} {...bound("from")} />
          <TextField label="To number" placeholder="Last" max={1e6} {...number} {...bound("to")} />
        </div>
        <Choices
          legend="Feedback"
          choices={FEEDBACK}
          value={settings.feedback}
          onChange={(feedback) => set({ feedback })}
        />
        <div className="cluster run-switches">
          {SWITCHES.map(([name, label]) => (
            <Checkbox key={name} label={label} checked={settings[name]} onChange={(isOn) => set({ [name]: isOn })} />
          ))}
        </div>
        {toWeigh.length > 0 && (
          <Weights categories={toWeigh} weights={settings.weights} onChange={(weights) => set({ weights })} />
        )}
        <div className="cluster">
          <SubmitButton icon="play">Start</SubmitButton>
        </div>
      </Form>
    </div>
  );
}
