import { t } from "@lingui/core/macro";
import type { EditorProps } from "../editing/editing.ts";
import { PromptField, RichField } from "../editing/RichField.tsx";
import { Rows, type RowWords } from "../editing/Rows.tsx";
import { EMPTY_PAIR } from "./editing.ts";
import type { Config } from "./index.ts";

const PAIR_WORDS: RowWords = {
  add: t`Add pair`,
  remove: (number) => t`Remove pair ${number}`,
  up: (number) => t`Move pair ${number} up`,
  down: (number) => t`Move pair ${number} down`,
};

const DECOY_WORDS: RowWords = {
  add: t`Add decoy`,
  remove: (number) => t`Remove decoy ${number}`,
  up: (number) => t`Move decoy ${number} up`,
  down: (number) => t`Move decoy ${number} down`,
};

export default function Editor({ name, config, onChange }: EditorProps<Config>) {
  return (
    <>
      <PromptField name={name} config={config} onChange={onChange} />
      <Rows
        name={`${name}.pairs`}
        title={t`Pairs`}
        hint={t`Learners see the targets scrambled. Prompts may share a target.`}
        words={PAIR_WORDS}
        least={1}
        empty={EMPTY_PAIR}
        items={config.pairs}
        onChange={(pairs) => onChange({ ...config, pairs })}
      >
        {({ item, name, number, set }) => (
          <div className="pair-fields">
            <RichField
              inRow
              label={t`Prompt ${number}`}
              name={`${name}.prompt`}
              value={item.prompt}
              onChange={(prompt) => set({ ...item, prompt })}
            />
            <span aria-hidden>→</span>
            <RichField
              inRow
              label={t`Target ${number}`}
              name={`${name}.target`}
              value={item.target}
              onChange={(target) => set({ ...item, target })}
            />
          </div>
        )}
      </Rows>
      <Rows
        name={`${name}.decoys`}
        title={t`Decoys`}
        hint={t`Targets that fit no prompt, so that the last pair is no giveaway.`}
        words={DECOY_WORDS}
        least={0}
        empty=""
        items={config.decoys ?? []}
        onChange={(decoys) => onChange({ ...config, decoys })}
      >
        {({ item, name, number, set }) => (
          <RichField inRow label={t`Decoy ${number}`} name={name} value={item} onChange={set} />
        )}
      </Rows>
    </>
  );
}
