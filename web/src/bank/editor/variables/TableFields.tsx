import { plural, t } from "@lingui/core/macro";
import { type ClipboardEvent, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Scroller } from "../../../platform/text/Scroller.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { useProblemWithin } from "../../../platform/ui/Form.tsx";
import { Icon } from "../../../platform/ui/Icon.tsx";
import { each } from "../../questions/shared/lists.ts";
import { AS_TYPED } from "../../questions/shared/typing.ts";
import { cellsIn, EMPTY_TABLE, keysOf, type Table, withCells, withPasted } from "./table.ts";
import "./variables.css";

/** A thousand rows of fields would slow all typing down. */
const FIRST_ROWS = 12;

interface TableFieldsProps {
  table: Table | undefined;
  onChange(table: Table | undefined): void;
}

/** The question's datasets. */
export function TableFields({ table, onChange }: TableFieldsProps) {
  const box = useRef<HTMLDivElement>(null);
  const [removed, setRemoved] = useState<Table>();

  function changeAndFocus(table: Table | undefined, selector: string) {
    flushSync(() => onChange(table));
    box.current?.querySelector<HTMLElement>(selector)?.focus();
  }

  function remove() {
    setRemoved(table);
    changeAndFocus(undefined, "button");
  }

  return (
    <div ref={box} className={table ? undefined : "cluster for-editing"}>
      {table ? (
        <Cells table={table} onChange={onChange} changeAndFocus={changeAndFocus} onRemove={remove} />
      ) : (
        <>
          <Button small icon="plus" onClick={() => changeAndFocus(EMPTY_TABLE, "input")}>
            {t`Add a table of values`}
          </Button>
          {removed ? (
            <Button variant="quiet" small onClick={() => changeAndFocus(removed, "input")}>
              {t`Bring back the removed table`}
            </Button>
          ) : (
            <span className="muted small">{t`For values that belong together, such as a planet and its gravity.`}</span>
          )}
        </>
      )}
    </div>
  );
}

interface CellsProps {
  table: Table;
  onChange(table: Table): void;
  changeAndFocus(table: Table, selector: string): void;
  onRemove(): void;
}

function Cells({ table, onChange, changeAndFocus, onRemove }: CellsProps) {
  const id = useId();
  const { names, rows } = table;
  const [showsAll, setShowsAll] = useState(false);
  const problem = useProblemWithin(["datasets"]);
  const isProblemBelow = Number(problem?.field.split(".")[1]) >= FIRST_ROWS;
  const shown = showsAll || isProblemBelow ? rows : rows.slice(0, FIRST_ROWS);
  const keys = keysOf(table);
  const at = (row: number, column: number) => `[data-cell="${row} ${column}"]`;

  function paste(event: ClipboardEvent, row: number, column: number) {
    const cells = cellsIn(event.clipboardData.getData("text/plain"));
    if (cells.flat().length < 2) return;
    event.preventDefault();
    // A spreadsheet may add a picture of the cells, which the toolbar would upload.
    event.stopPropagation();
    onChange(withPasted(table, cells, row, column));
  }

  function cell(text: string, row: number, column: number) {
    const name = row < 0 ? undefined : `datasets.${row}.${keys[column]}`;
    const isInvalid = name !== undefined && problem?.field === name;
    return (
      <input
        {...AS_TYPED}
        className="control"
        dir="auto"
        name={name}
        data-cell={`${row} ${column}`}
        aria-label={
          row < 0
            ? t`Name of column ${{ number: column + 1 }}`
            : t`Row ${{ row: row + 1 }}, column ${{ column: column + 1 }}`
        }
        aria-invalid={isInvalid || undefined}
        aria-describedby={isInvalid ? `${id}-problem` : undefined}
        placeholder={row < 0 ? t`Name` : undefined}
        value={text}
        onFocus={() => row >= FIRST_ROWS && setShowsAll(true)}
        onChange={({ target }) => onChange(withCells(table, [[target.value]], row, column))}
        onPaste={(event) => paste(event, row, column)}
      />
    );
  }

  function add(row: number, column: number) {
    if (row >= FIRST_ROWS) setShowsAll(true);
    changeAndFocus(withCells(table, [[""]], row, column), at(row, column));
  }

  function removeColumn(column: number) {
    const without = (cells: string[]) => cells.toSpliced(column, 1);
    changeAndFocus({ ...table, names: without(names), rows: rows.map(without) }, at(-1, 0));
  }

  const removeButton = (label: string, isLast: boolean, remove: () => void) => (
    <Button variant="quiet" small icon="close" aria-label={label} busy={isLast} onClick={remove} />
  );

  return (
    <fieldset className="rows" aria-labelledby={id} data-field="datasets">
      <div>
        <p id={id} className="rows-title">
          {t`Table of values`}
        </p>
        <p className="muted small for-editing">
          {t`Each learner gets one row, and each column is a variable. You can paste cells from a spreadsheet, with the names on top.`}
        </p>
      </div>
      {problem && (
        <p id={`${id}-problem`} className="field-problem small" role="alert">
          {problem.message}
        </p>
      )}
      <Scroller>
        <table className="value-table" aria-labelledby={id}>
          <tbody>
            <tr className="value-names">
              {each(names, (name, column) => (
                <td>
                  <div>
                    {cell(name, -1, column)}
                    {removeButton(t`Remove column ${{ number: column + 1 }}`, names.length < 2, () =>
                      removeColumn(column),
                    )}
                  </div>
                </td>
              ))}
            </tr>
            {each(shown, (cells, row) => (
              <tr>
                {each(cells, (text, column) => (
                  <td>{cell(text, row, column)}</td>
                ))}
                <td className="for-editing">
                  {removeButton(t`Remove row ${{ number: row + 1 }}`, rows.length < 2, () =>
                    changeAndFocus({ ...table, rows: rows.toSpliced(row, 1) }, at(Math.max(row - 1, 0), 0)),
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {rows.length > FIRST_ROWS && (
        // A button would not work where the question is only read.
        <details className="disclosure" open={showsAll} onToggle={(event) => setShowsAll(event.currentTarget.open)}>
          <summary>
            <Icon name="chevron" />
            {plural({ count: rows.length }, { one: "Show # row", other: "Show all # rows" })}
          </summary>
        </details>
      )}
      <div className="cluster for-editing">
        <Button small icon="plus" onClick={() => add(rows.length, 0)}>
          {t`Add row`}
        </Button>
        <Button small icon="plus" onClick={() => add(-1, names.length)}>
          {t`Add column`}
        </Button>
        <Button variant="quiet" small onClick={onRemove}>
          {t`Remove the table`}
        </Button>
      </div>
    </fieldset>
  );
}
