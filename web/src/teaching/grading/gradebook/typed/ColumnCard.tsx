import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";
import { api } from "../../../../platform/api/client.ts";
import { refresh } from "../../../../platform/api/queries.ts";
import { number } from "../../../../platform/language/format.ts";
import { ActionButton } from "../../../../platform/ui/ActionButton.tsx";
import { Button } from "../../../../platform/ui/Button.tsx";
import { Card } from "../../../../platform/ui/Card.tsx";
import { DialogButton } from "../../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../../platform/ui/FormDialog.tsx";
import type { Place } from "../../../classrooms/classrooms.ts";
import { isOwner } from "../../../courses/courses.ts";
import { categoryOf, changed, type Gradebook, gradebookAddress, gradebookKey, type TypedColumn } from "../gradebook.ts";
import { ColumnDialog } from "./ColumnDialog.tsx";
import { EntryTable } from "./EntryTable.tsx";
import { ImportDialog } from "./ImportDialog.tsx";

const ROUTE = "/app/api/classrooms/{id}/columns/{columnId}";

function description({ grading }: Gradebook, { id, maximum, released }: TypedColumn): string {
  const category = categoryOf(grading, "columnIds", id);
  return [
    t`Points out of ${{ maximum: number(maximum) }}.`,
    category ? t`They count under ${{ category: category.name }}.` : t`They are in no category of the course grade.`,
    released
      ? t`They are released, so each change reaches students’ own calculations and the exports for an LMS.`
      : t`Students and an LMS get none of them until an owner releases them.`,
  ].join(" ");
}

export function ColumnCard({ place, book, column }: { place: Place; book: Gradebook; column: TypedColumn }) {
  const { id } = place.classroom;
  const [, navigate] = useLocation();
  const [file, setFile] = useState<File>();
  const picker = useRef<HTMLInputElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const params = { path: { id, columnId: column.id } };
  const mayChange = !column.released || isOwner(place.course);

  useEffect(() => {
    heading.current?.focus();
    // A cell's save does not read the gradebook again, so its course grades are behind.
    return () => void refresh(gradebookKey(id));
  }, [id]);

  const deleting = (close: () => void) => (
    <FormDialog
      title={t`Delete ${{ title: column.title }}?`}
      action={t`Delete`}
      danger
      onSubmit={() => changed(id, api.DELETE(ROUTE, { params })).then(() => navigate(gradebookAddress(id)))}
      onClose={close}
    >
      <p>{t`Its points and their history are deleted, and course grades are made without it. This cannot be undone.`}</p>
    </FormDialog>
  );

  return (
    <>
      <p className="small">
        <Link href={gradebookAddress(id)}>{t`Back to the whole gradebook`}</Link>
      </p>
      <Card title={column.title} description={description(book, column)} headingRef={heading}>
        {mayChange && (
          <div className="cluster">
            <Button icon="upload" onClick={() => picker.current?.click()}>
              {t`Import a file`}
            </Button>
            <input
              ref={picker}
              type="file"
              accept=".csv,.tsv,.txt,.xlsx,.ods"
              hidden
              onChange={({ target }) => {
                setFile(target.files?.[0]);
                target.value = "";
              }}
            />
            <DialogButton dialog={(close) => <ColumnDialog classroomId={id} column={column} onClose={close} />}>
              {t`Change`}
            </DialogButton>
            {isOwner(place.course) && (
              <>
                <ActionButton
                  action={() => changed(id, api.PATCH(ROUTE, { params, body: { released: !column.released } }))}
                >
                  {column.released ? t`Withdraw` : t`Release`}
                </ActionButton>
                <DialogButton variant="quiet" icon="trash" dialog={deleting}>
                  {t`Delete`}
                </DialogButton>
              </>
            )}
          </div>
        )}
        <EntryTable classroomId={id} book={book} column={column} readOnly={!mayChange} />
      </Card>
      {file && <ImportDialog classroomId={id} column={column} file={file} onClose={() => setFile(undefined)} />}
    </>
  );
}
