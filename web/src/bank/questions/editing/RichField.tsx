import { t } from "@lingui/core/macro";
import type { ComponentProps } from "react";
import { TextArea } from "../../../platform/ui/Field.tsx";
import { OfferToDeclare } from "./Declared.tsx";
import type { EditorProps } from "./editing.ts";
import "./editing.css";

interface RichFieldProps extends Omit<ComponentProps<typeof TextArea>, "value" | "onChange"> {
  value: string | null | undefined;
  onChange(text: string): void;
  /** It starts as one line, with its label inside it. */
  inRow?: boolean;
}

/** A text in the question's format. The editor's toolbar and images find such fields by `data-rich`. */
export function RichField({ value, onChange, inRow, rows = inRow ? 1 : 2, ...area }: RichFieldProps) {
  return (
    <div className="rich-field">
      <TextArea
        data-rich
        data-rows={rows}
        dir="auto"
        rows={Math.max(rows, value?.split("\n").length ?? 0)}
        hideLabel={inRow}
        placeholder={inRow ? area.label : undefined}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value)}
        {...area}
      />
      <OfferToDeclare text={value ?? ""} />
    </div>
  );
}

export function PromptField<Config extends { prompt: string }>({ name, config, onChange }: EditorProps<Config>) {
  return (
    <RichField
      label={t`Question`}
      name={`${name}.prompt`}
      rows={4}
      value={config.prompt}
      onChange={(prompt) => onChange({ ...config, prompt })}
    />
  );
}
