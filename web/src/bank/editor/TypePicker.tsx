import { t } from "@lingui/core/macro";
import { useRef } from "react";
import { Choices } from "../../platform/ui/Choices.tsx";
import { retyped, type SetAside } from "../questions/editing/retyping.ts";
import { kindOf, QUESTION_TYPES, type QuestionType } from "../questions/registry.ts";
import type { Writing } from "./work.ts";

const TYPES = Object.entries(QUESTION_TYPES).map(([type, { name }]) => ({ value: type as QuestionType, label: name }));

interface TypePickerProps {
  writing: Writing;
  onChange(change: Partial<Writing>): void;
}

export function TypePicker({ writing, onChange }: TypePickerProps) {
  const setAside = useRef<SetAside>(new Map());
  const pick = (type: QuestionType) => onChange({ type, config: retyped(writing, type, setAside.current) });

  return (
    <div className="type-picker">
      <Choices
        legend={t`Type`}
        inline
        choices={TYPES}
        value={writing.type}
        onChange={pick}
        hint={kindOf(writing.type).summary}
      />
    </div>
  );
}
