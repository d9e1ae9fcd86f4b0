import { Suspense } from "react";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Loading } from "../../platform/ui/Loaded.tsx";
import { RichField } from "../questions/editing/RichField.tsx";
import { kindOf } from "../questions/registry.ts";
import type { Writing } from "./work.ts";

interface WritingFieldsProps {
  writing: Writing;
  onChange(change: Partial<Writing>): void;
}

export function WritingFields({ writing, onChange }: WritingFieldsProps) {
  const { Editor } = kindOf(writing.type);
  return (
    <div className="writing-fields stack">
      <Suspense fallback={<Loading />}>
        <Editor config={writing.config} onChange={(config) => onChange({ config })} />
        <RichField
          label="Explanation"
          hint="Optional. Learners see it with the right answer."
          name="explanation"
          value={writing.explanation}
          onChange={(explanation) => onChange({ explanation })}
        />
      </Suspense>
    </div>
  );
}

export function ReadOnlyWriting({ writing }: { writing: Writing }) {
  return (
    <fieldset className="read-only stack" disabled>
      <div className="cluster">
        <Badge>{kindOf(writing.type).name}</Badge>
        <Badge>{writing.format === "markdown" ? "Markdown" : "Plain text"}</Badge>
      </div>
      <WritingFields writing={writing} onChange={() => undefined} />
    </fieldset>
  );
}
