import { plural, t } from "@lingui/core/macro";
import { type KeyboardEvent, memo, useId, useState } from "react";
import { hasStatus } from "../../../../platform/api/client.ts";
import { findPeople } from "../../../../platform/text/search.ts";
import { Badge } from "../../../../platform/ui/Badge.tsx";
import { Button } from "../../../../platform/ui/Button.tsx";
import { DialogButton } from "../../../../platform/ui/DialogButton.tsx";
import { TextField } from "../../../../platform/ui/Field.tsx";
import { Icon } from "../../../../platform/ui/Icon.tsx";
import type { Gradebook, TypedColumn } from "../gradebook.ts";
import { EntryDialog } from "./EntryDialog.tsx";
import { readEntry } from "./entries.ts";
import { type Cell, useEntry } from "./useEntry.ts";

const FIELDS = "tr:not([hidden]) input";
const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

interface EntryTableProps {
  classroomId: number;
  book: Gradebook;
  column: TypedColumn;
  readOnly: boolean;
}

export function EntryTable({ classroomId, book: { columns, students }, column, readOnly }: EntryTableProps) {
  const [sought, setSought] = useState("");
  const tableId = useId();
  const found = new Set(findPeople(students, sought));
  const position = columns.indexOf(column);
  const empty = students.filter(({ entries }) => entries[position] === null).length;
  return (
    <div className="entries stack">
      <TextField
        type="search"
        label={t`Find a student`}
        placeholder={t`Find a student`}
        hideLabel
        hint={!readOnly && t`Enter saves and goes down. Type “a” for absent, which counts as 0, or “e” for excused.`}
        value={sought}
        onChange={({ target }) => setSought(target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter") document.getElementById(tableId)?.querySelector<HTMLElement>(FIELDS)?.focus();
        }}
      />
      <table id={tableId} className="sheet" aria-label={column.title}>
        <thead>
          <tr>
            <th scope="col">{t`Student`}</th>
            <th scope="col">
              {t`Points`}{" "}
              <span className="sheet-note">
                {empty > 0
                  ? plural({ count: empty }, { one: "# still empty", other: "# still empty" })
                  : t`None is empty`}
              </span>
            </th>
          </tr>
        </thead>
        <tbody>
          {students.map((student) => (
            // A row that the search leaves out is only hidden, so that it keeps what is not saved.
            <EntryRow
              key={student.id}
              {...{ classroomId, column, student, readOnly }}
              held={student.entries[position] ?? null}
              hidden={!found.has(student)}
            />
          ))}
        </tbody>
      </table>
      {found.size === 0 && (
        <p className="muted small" role="status">
          {t`No student matches.`}
        </p>
      )}
    </div>
  );
}

function isReadable(text: string, maximum: number): boolean {
  try {
    return readEntry(text, maximum) !== undefined;
  } catch {
    return false;
  }
}

const EntryRow = memo(({ hidden, readOnly, ...cell }: Cell & { hidden: boolean; readOnly: boolean }) => {
  const { name, email, studentNumber, removed } = cell.student;
  const { text, status, type, commit, retry, set, discard } = useEntry(cell);
  const problemId = useId();
  const problem = status instanceof Error ? status : undefined;
  const isConflict = hasStatus(problem, 409);

  function move(event: KeyboardEvent<HTMLInputElement>) {
    if (event.key === "Escape") return discard();
    const step = STEPS[event.key];
    if (!step || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const fields = [...(event.currentTarget.closest("table")?.querySelectorAll<HTMLElement>(FIELDS) ?? [])];
    const next = fields[fields.indexOf(event.currentTarget) + (event.shiftKey ? -1 : step)];
    // Leaving the field saves it. It is left even after a slip, or one who types blind would put the rest a row too high.
    if (next) next.focus();
    else commit();
  }

  return (
    <tr hidden={hidden}>
      <th scope="row">
        <bdi>{name}</bdi> {removed && <Badge>{t`Removed`}</Badge>}
        <span className="sheet-note">{studentNumber ?? email}</span>
      </th>
      <td>
        <div className="entry">
          <input
            className="control"
            aria-label={t`Points of ${name}`}
            aria-invalid={problem && true}
            aria-describedby={problem && problemId}
            inputMode="decimal"
            enterKeyHint="next"
            autoComplete="off"
            readOnly={readOnly}
            value={text}
            onChange={({ target }) => type(target.value)}
            onFocus={({ target }) => target.select()}
            onBlur={commit}
            onKeyDown={move}
          />
          <DialogButton
            variant="quiet"
            small
            icon="clock"
            aria-label={t`History and absence of ${name}`}
            dialog={(close) => <EntryDialog cell={cell} set={readOnly ? undefined : set} onClose={close} />}
          />
          {status === "saving" && (
            <span role="img" aria-label={t`Saving`} className="muted">
              …
            </span>
          )}
          {status === "saved" && (
            <span role="img" aria-label={t`Saved`}>
              <Icon name="check" tone="success" />
            </span>
          )}
        </div>
        {problem && (
          <div className="typed-problem stack tight">
            <p id={problemId} className="field-problem small">
              {problem.message}
            </p>
            {isReadable(text, cell.column.maximum) && (
              <div className="cluster">
                <Button small onClick={discard}>
                  {isConflict ? t`Keep theirs` : t`Discard`}
                </Button>
                <Button small onClick={retry}>
                  {isConflict ? t`Save mine` : t`Try again`}
                </Button>
              </div>
            )}
          </div>
        )}
      </td>
    </tr>
  );
});
