import { t } from "@lingui/core/macro";
import { type RefObject, useEffectEvent, useId, useLayoutEffect, useReducer, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Language } from "../../text/languages.ts";
import { useLibrary } from "../../text/useLibrary.ts";
import type { createEditor, Editor } from "./codeMirror.ts";
import "../Field.css";
import "./CodeBox.css";

const loadEditor = () => import("./codeMirror.ts");

/** Fetches the editor if it is wanted. */
export const useCodeEditor = (isWanted = true) => useLibrary("code editor", isWanted ? loadEditor : undefined);

export interface CodeBoxProps {
  label: string;
  language: Language | undefined;
  value: string;
  onChange(value: string): void;
  disabled?: boolean;
  /** The ids of what describes it. */
  describedBy: string[];
}

type Cursor = RefObject<[anchor: number, head: number] | undefined>;

/** It is a text area until the editor has come, and for good if that never does. */
export function CodeBox({ describedBy, ...props }: CodeBoxProps) {
  const [id, library] = [useId(), useCodeEditor()];
  const [isComposing, setComposing] = useState(false);
  const cursor: Cursor = useRef(undefined);
  const create = isComposing ? undefined : library?.createEditor;
  const control = { ...props, id, cursor, describedBy: [...describedBy, `${id}-keys`] };
  return (
    <div className="field stack tight">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: it does for the editor what a label does for a text area */}
      <label htmlFor={id} onClick={() => document.getElementById(id)?.focus()}>
        {props.label}
      </label>
      {create ? <Rich {...control} create={create} /> : <Plain {...control} onComposing={setComposing} />}
      <p id={`${id}-keys`} className="muted small">
        {create && !matchMedia("(pointer: coarse)").matches
          ? t`Tab indents. To move on, press Esc and then Tab.`
          : t`Indent with spaces.`}
      </p>
    </div>
  );
}

interface ControlProps extends CodeBoxProps {
  id: string;
  /** Where the cursor was, if the text area had the focus when the editor took its place. */
  cursor: Cursor;
}

function Plain(props: ControlProps & { onComposing(isComposing: boolean): void }) {
  const { id, value, onChange, disabled, describedBy, cursor, onComposing } = props;
  const element = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const area = element.current;
    return () => {
      cursor.current = area && area === document.activeElement ? [area.selectionStart, area.selectionEnd] : undefined;
    };
  }, [cursor]);
  return (
    <textarea
      ref={element}
      id={id}
      className="control code-box"
      aria-describedby={describedBy.join(" ")}
      autoComplete="off"
      autoCorrect="off"
      autoCapitalize="off"
      spellCheck={false}
      disabled={disabled}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onCompositionStart={() => onComposing(true)}
      onCompositionEnd={() => onComposing(false)}
    />
  );
}

function Rich(props: ControlProps & { create: typeof createEditor }) {
  const { id, label, language, value, onChange, disabled = false, describedBy, cursor, create } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(undefined);
  const [, redraw] = useReducer((times: number) => times + 1, 0);

  // At once, as for a text area, or a Ctrl+Enter could send the answer without its last letter.
  const report = useEffectEvent((text: string) =>
    flushSync(() => {
      onChange(text);
      // If the change is not taken, the editor must go back to `value`.
      redraw();
    }),
  );
  const start = useEffectEvent(() => ({
    text: value,
    describedBy: describedBy.flatMap((id) => document.getElementById(id) ?? []),
  }));

  useLayoutEffect(() => {
    if (!host.current) return;
    const created = create(host.current, { ...start(), language, label, onChange: (text) => report(text) });
    editor.current = created;
    if (cursor.current) created.focusAt(...cursor.current);
    cursor.current = undefined;
    return created.destroy;
  }, [create, language, label, cursor]);
  useLayoutEffect(() => editor.current?.show(value, disabled));

  return <div ref={host} id={id} className="control code-box" data-locked={disabled || undefined} />;
}
