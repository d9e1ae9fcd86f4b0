import { t } from "@lingui/core/macro";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import type { EditorProps } from "../editing/editing.ts";
import { PromptField, RichField } from "../editing/RichField.tsx";
import { Rows, type RowWords } from "../editing/Rows.tsx";
import type { Config } from "./index.ts";

const ITEM_WORDS: RowWords = {
  add: t({ message: "Add item", context: "to be ordered" }),
  remove: (number) => t({ message: `Remove item ${number}`, context: "to be ordered" }),
  up: (number) => t({ message: `Move item ${number} up`, context: "to be ordered" }),
  down: (number) => t({ message: `Move item ${number} down`, context: "to be ordered" }),
};

export default function Editor({ name, config, onChange }: EditorProps<Config>) {
  return (
    <>
      <PromptField name={name} config={config} onChange={onChange} />
      <Rows
        name={`${name}.items`}
        title={t`Items, in their right order`}
        hint={t`Learners see them scrambled.`}
        words={ITEM_WORDS}
        least={2}
        empty=""
        items={config.items}
        onChange={(items) => onChange({ ...config, items })}
      >
        {({ item, name, number, set }) => (
          <RichField inRow label={t`Item ${number}`} name={name} value={item} onChange={set} />
        )}
      </Rows>
      <Checkbox
        label={t`Give partial credit, for each two items that are the right way round`}
        checked={config.policy === "pairs"}
        onChange={(isPartial) => onChange({ ...config, policy: isPartial ? "pairs" : undefined })}
      />
    </>
  );
}
