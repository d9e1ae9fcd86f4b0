import { t } from "@lingui/core/macro";
import type { EditorProps } from "../editing/editing.ts";
import { PromptField, RichField } from "../editing/RichField.tsx";
import type { Config } from "./editing.ts";

export default function Editor({ name, config, onChange }: EditorProps<Config>) {
  return (
    <>
      <PromptField name={name} config={config} onChange={onChange} />
      <RichField
        label={t`Model answer`}
        hint={t`Optional. On a flashcard, this is the back.`}
        name={`${name}.reference`}
        value={config.reference}
        onChange={(text) => onChange({ ...config, reference: text || undefined })}
      />
      <RichField
        label={t({ message: "Rubric", context: "notes for graders" })}
        hint={t`Optional. Notes for graders, which students never see.`}
        name={`${name}.rubric`}
        value={config.rubric}
        onChange={(text) => onChange({ ...config, rubric: text || undefined })}
      />
    </>
  );
}
