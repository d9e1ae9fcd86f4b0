import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { PromptField, RichField } from "../editing/RichField.tsx";
import { Rows } from "../editing/Rows.tsx";
import type { EditorProps } from "../kind.ts";
import type { Config } from "./index.ts";

export default function Editor({ config, onChange }: EditorProps<Config>) {
  return (
    <>
      <PromptField config={config} onChange={onChange} />
      <Rows
        name="config.items"
        title="Items, in their right order"
        hint="Learners see them scrambled."
        noun="item"
        least={2}
        empty=""
        items={config.items}
        onChange={(items) => onChange({ ...config, items })}
      >
        {({ item, name, number, set }) => (
          <RichField inRow label={`Item ${number}`} name={name} value={item} onChange={set} />
        )}
      </Rows>
      <Checkbox
        label="Give partial credit, for each two items that are the right way round"
        checked={config.policy === "pairs"}
        onChange={(isPartial) => onChange({ ...config, policy: isPartial ? "pairs" : undefined })}
      />
    </>
  );
}
