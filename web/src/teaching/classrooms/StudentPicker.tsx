import { plural, t } from "@lingui/core/macro";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { number } from "../../platform/language/format.ts";
import { findPeople } from "../../platform/text/search.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Checkbox } from "../../platform/ui/Checkbox.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import "./StudentPicker.css";

interface StudentPickerProps<T> {
  legend: string;
  students: T[];
  chosen: number[];
  /** Choosing a student drops the one who was chosen. */
  single?: boolean;
  /** Beside a name. By default it is the address, which tells namesakes apart. */
  note?(student: T): ReactNode;
  onChange(chosen: number[]): void;
}

interface Listed {
  id: number;
  name: string;
  email: string | null;
  lmsEmail?: string | null;
}

/** Some students of a class of any size. Those who were chosen already come first. */
export function StudentPicker<T extends Listed>(props: StudentPickerProps<T>) {
  const { legend, students, single, note, onChange } = props;
  const group = useId();
  const chosen = new Set(props.chosen);
  // No row moves as it is ticked.
  const [first] = useState(chosen);
  const [search, setSearch] = useState("");
  const found = findPeople(students, search).toSorted((a, b) => Number(first.has(b.id)) - Number(first.has(a.id)));
  const areAllChosen = found.every(({ id }) => chosen.has(id));

  function choose(some: T[], isChosen: boolean) {
    const ids = new Set(some.map(({ id }) => id));
    const others = single ? [] : props.chosen.filter((id) => !ids.has(id));
    onChange(isChosen ? [...others, ...ids] : others);
  }

  /** Enter takes the only match, so that a list of names can be typed in. It never sends the form. */
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (found.length !== 1) return;
    choose(found, true);
    if (!single) setSearch("");
  }

  const row = (student: T) => (
    <Checkbox
      key={student.id}
      type={single ? "radio" : "checkbox"}
      name={group}
      label={
        <span>
          <bdi>{student.name}</bdi>{" "}
          <span className="muted small">{note?.(student) ?? student.email ?? student.lmsEmail}</span>
        </span>
      }
      checked={chosen.has(student.id)}
      onChange={(isChosen) => choose([student], isChosen)}
    />
  );
  const only = students.find(({ id }) => chosen.has(id));
  return (
    <fieldset className="student-picker stack">
      <legend>{legend}</legend>
      <TextField
        label={t`Find a student`}
        hideLabel
        type="search"
        placeholder={t`Find a student`}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="student-picker-list stack tight" data-rows={single || students.length < 5 ? "few" : "many"}>
        {found.length === 0 && <p className="muted">{t`No student matches.`}</p>}
        <ShowMore items={found} first={300}>
          {(shown) => shown.map(row)}
        </ShowMore>
      </div>
      <div className="cluster">
        <p className="muted small" role="status">
          {!only
            ? t`No student is chosen.`
            : single
              ? t`${{ name: only.name }} is chosen.`
              : plural({ count: chosen.size }, { one: "# student is chosen.", other: "# students are chosen." })}
        </p>
        {!single && (
          <Button small variant="quiet" busy={found.length === 0} onClick={() => choose(found, !areAllChosen)}>
            {areAllChosen
              ? t`Untick all ${{ count: number(found.length) }}`
              : t`Tick all ${{ count: number(found.length) }}`}
          </Button>
        )}
      </div>
    </fieldset>
  );
}
