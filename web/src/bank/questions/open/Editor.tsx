import { PromptField, RichField } from "../editing/RichField.tsx";
import type { EditorProps } from "../kind.ts";
import type { Config } from "./index.ts";

export default function Editor({ config, onChange }: EditorProps<Config>) {
  return (
    <>
      <PromptField config={config} onChange={onChange} />
      <RichField
        label="Model answer"
        hint="Optional. On a flashcard, this is the back."
        name="config.reference"
        value={config.reference}
        onChange={(text) => onChange({ ...config, reference: text || undefined })}
      />
      <RichField
        label="Rubric"
        hint="Optional. What the grader should look for."
        name="config.rubric"
        value={config.rubric}
        onChange={(text) => onChange({ ...config, rubric: text || undefined })}
      />
    </>
  );
}
