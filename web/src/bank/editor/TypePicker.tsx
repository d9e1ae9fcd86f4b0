import { useRef } from "react";
import { Choices } from "../../platform/ui/Choices.tsx";
import { kindOf, type Prompted, QUESTION_TYPES, type QuestionType } from "../questions/registry.ts";
import type { Writing } from "./work.ts";

const TYPES = Object.entries(QUESTION_TYPES).map(([type, { name }]) => ({ value: type as QuestionType, label: name }));

interface TypePickerProps {
  writing: Writing;
  onChange(change: Partial<Writing>): void;
}

/** The prompt goes along to the new type, and the rest is there again on coming back. */
export function TypePicker({ writing, onChange }: TypePickerProps) {
  const setAside = useRef(new Map<QuestionType, Prompted>());

  function pick(type: QuestionType) {
    setAside.current.set(writing.type, writing.config);
    const config = setAside.current.get(type) ?? kindOf(type).emptyConfig;
    onChange({ type, config: { ...config, prompt: writing.config.prompt } });
  }

  return (
    <div className="type-picker">
      <Choices
        legend="Type"
        inline
        choices={TYPES}
        value={writing.type}
        onChange={pick}
        hint={kindOf(writing.type).summary}
      />
    </div>
  );
}
