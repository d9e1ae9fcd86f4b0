import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useRef } from "react";
import { marker } from "../../../platform/text/markers.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { SelectField } from "../../../platform/ui/Field.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { AnswerRows } from "../editing/AnswerRows.tsx";
import { ChoiceRows } from "../editing/ChoiceRows.tsx";
import type { EditorProps } from "../editing/editing.ts";
import { KeepOrder } from "../editing/KeepOrder.tsx";
import { NumberField } from "../editing/NumberField.tsx";
import { RichField } from "../editing/RichField.tsx";
import { ListProblem } from "../editing/Rows.tsx";
import { each } from "../shared/lists.ts";
import { filledInBy, isDropdown, withBlank, withoutBlank, withPrompt } from "./blanks.ts";
import type { Blank, Config } from "./index.ts";
import "./cloze.css";

export default function Editor({ name, config, onChange }: EditorProps<Config>) {
  const text = useRef<HTMLTextAreaElement>(null);

  function addBlank() {
    if (text.current) onChange(withBlank(config, text.current.selectionStart, text.current.selectionEnd));
  }

  function remove(position: number) {
    onChange(withoutBlank(config, position));
    text.current?.focus();
  }

  return (
    <>
      <RichField
        ref={text}
        label={t`Text`}
        name={`${name}.prompt`}
        rows={4}
        placeholder={t`Write the whole text, with the answers in it.`}
        value={config.prompt}
        onChange={(prompt) => onChange(withPrompt(config, prompt))}
      />
      <div className="stack tight" data-field={`${name}.blanks`}>
        <div className="cluster for-editing">
          <Button small icon="plus" onClick={addBlank}>
            {t`Make a blank`}
          </Button>
          <span className="muted small">{t`Select a word first, and it becomes the answer.`}</span>
        </div>
        <ListProblem name={`${name}.blanks`} />
      </div>
      {each(config.blanks, (blank, position) => (
        <BlankEditor
          name={`${name}.blanks.${position}`}
          blank={blank}
          position={position}
          isInText={config.prompt.includes(marker(position))}
          onChange={(blank) => onChange({ ...config, blanks: config.blanks.with(position, blank) })}
          onRemove={() => remove(position)}
        />
      ))}
      {config.blanks.some(isDropdown) && <KeepOrder config={config} onChange={onChange} />}
    </>
  );
}

interface BlankEditorProps {
  name: string;
  blank: Blank;
  position: number;
  isInText: boolean;
  onChange(blank: Blank): void;
  onRemove(): void;
}

function BlankEditor({ name, blank, position, isInText, onChange, onRemove }: BlankEditorProps) {
  const title = t`Blank ${{ number: position + 1 }}`;
  const code = marker(position);
  return (
    <fieldset className="blank-editor stack" aria-label={title}>
      <div className="rows-heading">
        <p>
          <strong>{title}</strong> <code>{code}</code>
        </p>
        <Button variant="quiet" small aria-label={t`Remove blank ${{ number: position + 1 }}`} onClick={onRemove}>
          {t`Remove`}
        </Button>
      </div>
      {!isInText && (
        <Notice tone="warning">
          <Trans>
            This blank is not in the text. Type <code>{code}</code> where it goes, or remove it.
          </Trans>
        </Notice>
      )}
      <div className="row-fields">
        <SelectField
          label={t`Filled in by`}
          options={[
            ["typed", t`Typing`],
            ["dropdown", t`A dropdown`],
            ["ticks", t`Ticking several`],
          ]}
          name={`${name}.multiple`}
          hint={blank.multiple && t`Learners may tick any of the choices, and must tick just the right ones.`}
          value={isDropdown(blank) ? (blank.multiple ? "ticks" : "dropdown") : "typed"}
          onChange={({ target }) => onChange(filledInBy(blank, target.value))}
        />
        <NumberField
          label={t`Weight`}
          name={`${name}.weight`}
          placeholder="1"
          value={blank.weight}
          onChange={(weight) => onChange({ ...blank, weight })}
        />
      </div>
      {isDropdown(blank) ? (
        <ChoiceRows
          name={`${name}.choices`}
          most={blank.multiple ? 26 : 100}
          multiple={blank.multiple ?? false}
          choices={blank.choices ?? []}
          onChange={(choices) => onChange({ ...blank, choices })}
        />
      ) : (
        <AnswerRows name={`${name}.answers`} value={blank} onChange={onChange} />
      )}
    </fieldset>
  );
}
