import { t } from "@lingui/core/macro";
import { useState } from "react";
import { findPeople } from "../../platform/text/search.ts";
import { TextField } from "../../platform/ui/Field.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { type Column, Table } from "../../platform/ui/Table.tsx";
import "./StudentTable.css";

/** More than fit on a screen. */
const SEARCHABLE_FROM = 12;

interface StudentTableProps<T> {
  label: string;
  students: T[];
  /** The last holds the buttons. */
  columns: Column<T>[];
}

/** A class of any size, in which a student is found by a part of their name or address. */
export function StudentTable<T extends { id: number; name: string; email?: string | null }>(
  props: StudentTableProps<T>,
) {
  const { label, students, columns } = props;
  const [search, setSearch] = useState("");
  const found = findPeople(students, search);
  return (
    <div className="student-table stack">
      {(students.length >= SEARCHABLE_FROM || search) && (
        <TextField
          label={t`Find a student`}
          hideLabel
          type="search"
          placeholder={t`Find a student`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {found.length === 0 ? (
        <p className="muted" role="status">
          {t`No student matches.`}
        </p>
      ) : (
        <ShowMore items={found} first={200}>
          {(rows) => <Table label={label} columns={columns} rows={rows} keyOf={({ id }) => id} />}
        </ShowMore>
      )}
    </div>
  );
}
