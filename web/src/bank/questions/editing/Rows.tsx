import { type KeyboardEvent, type ReactNode, useId, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "../../../platform/ui/Button.tsx";
import { useFieldProblem } from "../../../platform/ui/Form.tsx";
import { each, moved } from "../shared/lists.ts";
import { MoveButtons } from "../shared/MoveButtons.tsx";
import "./editing.css";

const TEXT_FIELD = "textarea, input:not([type])";

interface Row<T> {
  item: T;
  /** The row's path, as the server names it in a refusal. */
  name: string;
  number: number;
  set(item: T): void;
}

/** What the buttons are called. Each takes its row's number. */
export interface RowWords extends Record<"remove" | "up" | "down", (number: number) => string> {
  add: string;
}

interface RowsProps<T> {
  name: string;
  title: string;
  hint?: string;
  words: RowWords;
  least: number;
  most?: number;
  empty: T;
  items: T[];
  onChange(items: T[]): void;
  /** Beside the button that adds a row. */
  actions?: ReactNode;
  children(row: Row<T>): ReactNode;
}

/** A list of choices, answers, pairs or items, with the buttons that add, move and remove them. */
export function Rows<T>(props: RowsProps<T>) {
  const { name, title, hint, words, least, most = 100, empty, items, onChange, actions, children } = props;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  function changeAndFocus(next: T[], row: number, selector: string) {
    flushSync(() => onChange(next));
    (list.current?.children[row]?.querySelector<HTMLElement>(selector) ?? addButton.current)?.focus();
  }

  const add = () => items.length < most && changeAndFocus([...items, empty], items.length, TEXT_FIELD);

  /** Enter at the end of a one-line text goes on to the next, as in a list on paper. Code and Shift keep to the field. */
  function goOn(event: KeyboardEvent) {
    const field = event.target;
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.defaultPrevented || event.nativeEvent.isComposing || !(field instanceof HTMLTextAreaElement)) return;
    if ("list" in field.dataset) return;
    if (/\n|^```|^\$\$/.test(field.value) || field.selectionStart < field.value.length) return;
    event.preventDefault();
    const fields = [...(list.current?.querySelectorAll<HTMLElement>(TEXT_FIELD) ?? [])];
    const next = fields[fields.indexOf(field) + 1];
    if (next) next.focus();
    else if (field.value) add();
  }

  return (
    <fieldset className="rows" aria-labelledby={id} data-field={name} onKeyDown={goOn}>
      <div>
        <p id={id} className="rows-title">
          {title}
        </p>
        {hint && <p className="muted small for-editing">{hint}</p>}
      </div>
      <ListProblem name={name} />
      <div ref={list} className="rows">
        {each(items, (item, position) => (
          <div className="edited-row">
            <div className="rows">
              {children({
                item,
                name: `${name}.${position}`,
                number: position + 1,
                set: (item) => onChange(items.with(position, item)),
              })}
            </div>
            {(items.length > 1 || least === 0) && (
              <div className="row-buttons for-editing">
                <MoveButtons
                  labels={{ up: words.up(position + 1), down: words.down(position + 1) }}
                  position={position}
                  count={items.length}
                  onMove={(to, direction) =>
                    changeAndFocus(moved(items, position, to), to, `:scope > .row-buttons [data-move=${direction}]`)
                  }
                />
                <Button
                  variant="quiet"
                  small
                  icon="close"
                  aria-label={words.remove(position + 1)}
                  busy={items.length <= least}
                  onClick={() => changeAndFocus(items.toSpliced(position, 1), position, TEXT_FIELD)}
                />
              </div>
            )}
          </div>
        ))}
      </div>
      <div className="cluster for-editing">
        <Button ref={addButton} small icon="plus" busy={items.length >= most} onClick={add}>
          {words.add}
        </Button>
        {actions}
      </div>
    </fieldset>
  );
}

/** What is wrong with a list as a whole. */
export function ListProblem({ name }: { name: string }) {
  const problem = useFieldProblem(name);
  return (
    problem && (
      <p className="field-problem small" role="alert">
        {problem}
      </p>
    )
  );
}
