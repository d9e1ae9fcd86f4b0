import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";
import { each } from "../../bank/questions/shared/lists.ts";
import { Scroller } from "../../platform/text/Scroller.tsx";
import { findPeople } from "../../platform/text/search.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { TextField } from "../../platform/ui/Field.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { ExportDialog } from "./ExportDialog.tsx";
import "./grading.css";

interface Student {
  id: number;
  name: string;
  email: string | null;
  removed: boolean;
}

interface StudentSheetProps<T> {
  label: string;
  students: T[];
  columns: { title: ReactNode; cell(student: T): ReactNode }[];
  name?(student: T): ReactNode;
  /** The address of its export, without `.csv` or `.xlsx`. */
  file: string;
}

/** A row for each student. It has too many columns to fold on a phone, so it scrolls sideways under their names. */
export function StudentSheet<T extends Student>({ label, students, columns, name, file }: StudentSheetProps<T>) {
  const [sought, setSought] = useState("");
  const found = findPeople(students, sought);
  const row = (student: T) => (
    <tr key={student.id}>
      <th scope="row">
        <bdi>{name?.(student) ?? student.name}</bdi> {student.removed && <Badge>{t`Removed`}</Badge>}
        <span className="sheet-note">{student.email}</span>
      </th>
      {each(columns, ({ cell }) => (
        <td>{cell(student)}</td>
      ))}
    </tr>
  );
  return (
    <>
      <div className="heading-row">
        <TextField
          type="search"
          label={t`Find a student`}
          placeholder={t`Find a student`}
          hideLabel
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
        <DialogButton icon="download" dialog={(close) => <ExportDialog file={file} onClose={close} />}>
          {t`Export`}
        </DialogButton>
      </div>
      <ShowMore items={found} first={200}>
        {(shown) => (
          <Scroller>
            <table className="sheet" aria-label={label}>
              <thead>
                <tr>
                  {each([{ title: t`Student` }, ...columns], ({ title }) => (
                    <th scope="col">{title}</th>
                  ))}
                </tr>
              </thead>
              <tbody>{shown.map(row)}</tbody>
            </table>
          </Scroller>
        )}
      </ShowMore>
      {found.length === 0 && (
        <p className="muted small" role="status">
          {t`Nobody has that name or address.`}
        </p>
      )}
    </>
  );
}
