import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { SelectField } from "../../../platform/ui/Field.tsx";
import { ChoiceRows } from "../editing/ChoiceRows.tsx";
import type { EditorProps } from "../editing/editing.ts";
import { KeepOrder } from "../editing/KeepOrder.tsx";
import { PromptField } from "../editing/RichField.tsx";
import type { Config } from "./index.ts";
import { areTrueAndFalse, inReadersWords, inStoredWords, TRUE_OR_FALSE } from "./trueOrFalse.ts";

type Policy = NonNullable<Config["policy"]>;

const POLICIES: Record<Policy, [label: string, hint: string]> = {
  all_or_nothing: [t`All or nothing`, t`Only a wholly right answer earns points.`],
  partial: [t`Partial credit`, t`The share of right choices that are ticked, less the share of wrong ones.`],
  weighted: [
    t`A weight for each choice`,
    t`The weights of the ticked choices add up, to at most 100%. They go below 0 only with negative marking.`,
  ],
};

export default function Editor({ name, config, onChange }: EditorProps<Config>) {
  const { choices } = config;
  const multiple = config.multiple ?? choices.filter(({ correct }) => correct).length > 1;
  const policy = config.policy ?? (choices.some(({ weight }) => weight != null) ? "weighted" : "all_or_nothing");

  // Whoever types "False" may be on their way to another word.
  const [isTypedByHand, setTypedByHand] = useState(false);
  const isTrueOrFalse = !isTypedByHand && areTrueAndFalse(choices);

  function setChoices(changed: Config["choices"]) {
    const choices = isTrueOrFalse ? inStoredWords(changed) : changed;
    setTypedByHand(!isTrueOrFalse || !areTrueAndFalse(choices));
    onChange({ ...config, choices });
  }

  function makeTrueOrFalse() {
    setTypedByHand(false);
    onChange({ ...config, choices: TRUE_OR_FALSE.map((text) => ({ text, correct: false })) });
  }

  function setPolicy(policy: Policy) {
    const unweighted = choices.map((choice) => ({ ...choice, weight: undefined }));
    onChange({ ...config, policy, choices: policy === "weighted" ? choices : unweighted });
  }

  return (
    <>
      <PromptField name={name} config={config} onChange={onChange} />
      <ChoiceRows
        name={`${name}.choices`}
        most={26}
        choices={isTrueOrFalse ? inReadersWords(choices) : choices}
        multiple={config.multiple}
        hasWeights={policy === "weighted"}
        onChange={setChoices}
        actions={
          choices.every(({ text }) => !text) && (
            <Button small onClick={makeTrueOrFalse}>
              {t`True or false`}
            </Button>
          )
        }
      />
      <div className="checkboxes">
        <Checkbox
          label={t`Learners may tick several choices`}
          checked={multiple}
          onChange={(multiple) => onChange({ ...config, multiple })}
        />
        <KeepOrder config={config} onChange={onChange} />
      </div>
      <SelectField
        label={t`Scoring`}
        hint={(multiple || policy !== "all_or_nothing") && POLICIES[policy][1]}
        options={Object.entries(POLICIES).map(([value, [label]]) => [value, label])}
        value={policy}
        onChange={({ target }) => setPolicy(target.value as Policy)}
      />
    </>
  );
}
