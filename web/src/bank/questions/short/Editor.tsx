import { AnswerRows } from "../editing/AnswerRows.tsx";
import { PromptField } from "../editing/RichField.tsx";
import type { EditorProps } from "../kind.ts";
import type { Config } from "./index.ts";

export default function Editor({ config, onChange }: EditorProps<Config>) {
  return (
    <>
      <PromptField config={config} onChange={onChange} />
      <AnswerRows name="config.answers" value={config} onChange={onChange} />
    </>
  );
}
