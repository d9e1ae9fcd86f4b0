import { plural, t } from "@lingui/core/macro";
import type { ChangeEvent } from "react";
import { useMe } from "../../../identity/account/session.ts";
import { number } from "../../../platform/language/format.ts";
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
  { value: "each", label: t`After each answer`, description: t`Learn as you go` },
  { value: "end", label: t`At the end`, description: t`A mock exam, in which answers can be changed` },
];

const SWITCHES = [
  ["shuffleQuestions", t`Shuffle the questions`],
  ["shuffleChoices", t`Shuffle the choices`],
  ["hideCategory", t`Hide the category`],
] as const;

function modes({ today, mistakes }: Progress): Choice<Settings["mode"]>[] {
  const descriptions = [
    ["due", inWords(today) || t`Nothing more is due`],
    ["random", t`Drawn from the whole quiz`],
    ["ordered", t`As the quiz has them`],
    [
      "mistakes",
      mistakes > 0
        ? plural(
            { count: mistakes },
            { one: "# question that you last got wrong", other: "# questions that you last got wrong" },
          )
        : t`None at present`,
    ],
  ] as const;
  return descriptions.map(([value, description]) => ({ value, label: MODE_NAMES[value], description }));
}

const ALL = t({ message: "All", context: "categories or questions" });

const counted = (name: string, count: number) => t`${name} (${{ count: number(count) }})`;

function marks({ questions, important, disabled }: Progress): [string, string][] {
  const options: [string, string][] = [["", counted(disabled > 0 ? t`All but the hidden` : ALL, questions)]];
  if (important > 0) options.push(["important", counted(t`Starred`, important)]);
  if (disabled > 0) options.push(["disabled", counted(t({ message: "Hidden", context: "questions" }), disabled)]);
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
  const numeric = { type: "number", inputMode: "numeric", min: 1, autoComplete: "off" } as const;
  const categories = progress.categories.map(({ path, questions }): [string, string] => [
    path,
    counted(path, questions),
  ]);

  return (
    <div className="run-form">
      <Form onSubmit={() => begin({ poolId: progress.poolId, ...optionsOf(progress, settings) })}>
        <Choices
          legend={t`What to ask`}
          choices={modes(progress)}
          value={settings.mode}
          onChange={(mode) => set(withMode(mode))}
        />
        <div className="columns">
          <SelectField label={t`Category`} options={[["", ALL], ...categories]} {...bound("category")} />
          <SelectField label={t`Marks`} options={marks(progress)} {...bound("marked")} />
        </div>
        <div className="columns run-numbers">
          <TextField label={t`How many`} placeholder={ALL} max={5000} {...numeric} {...bound("count")} />
          <TextField
            label={t`Minutes allowed`}
            placeholder={t`No limit`}
            max={1440}
            {...numeric}
            {...bound("minutes")}
          />
          <TextField
            label={t`From number`}
            placeholder={t({ message: "First", context: "question" })}
            max={1e6}
            {...numeric}
            {...bound("from")}
          />
          <TextField
            label={t`To number`}
            placeholder={t({ message: "Last", context: "question" })}
            max={1e6}
            {...numeric}
            {...bound("to")}
          />
        </div>
        <Choices
          legend={t`Feedback`}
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
          <SubmitButton icon="play">{t`Start`}</SubmitButton>
        </div>
      </Form>
    </div>
  );
}
