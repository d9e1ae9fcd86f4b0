import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { ENCODING_FIELD, EncodingField } from "../../../../bank/import/EncodingField.tsx";
import { Problems } from "../../../../bank/problems/Problems.tsx";
import { ApiError, api, asUpload, hasStatus, reply, type Schemas } from "../../../../platform/api/client.ts";
import { Button } from "../../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../../platform/ui/Dialog.tsx";
import { SelectField } from "../../../../platform/ui/Field.tsx";
import { Form } from "../../../../platform/ui/Form.tsx";
import { FormActions } from "../../../../platform/ui/FormDialog.tsx";
import { Loading } from "../../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../../platform/ui/Notice.tsx";
import { type Column, Table } from "../../../../platform/ui/Table.tsx";
import { toast } from "../../../../platform/ui/Toast.tsx";
import { changed, entryText, type TypedColumn } from "../gradebook.ts";

/** The field by which a refusal names a column that could have the points. */
const COLUMN_FIELD = "column";

interface ImportDialogProps {
  classroomId: number;
  column: TypedColumn;
  file: File;
  onClose(): void;
}

export function ImportDialog({ classroomId: id, column, file, onClose }: ImportDialogProps) {
  const [encoding, setEncoding] = useState<string>();
  const [chosen, choose] = useState<{ title: string; among: string[] }>();
  const send = (query: { dryRun: true } | { revision?: number }) =>
    api.POST("/app/api/classrooms/{id}/columns/{columnId}/entries", {
      params: { path: { id, columnId: column.id }, query: { ...query, encoding, column: chosen?.title } },
      ...asUpload(file),
    });
  const preview = useQuery({
    queryKey: ["points-import", useId(), encoding, chosen?.title],
    queryFn: () => reply(send({ dryRun: true })),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  const { data: report, error } = preview;
  const details = error instanceof ApiError ? error.details : [];
  const named = details.filter(({ field }) => field === COLUMN_FIELD).map(({ message }) => message);
  const titles = [...new Set(chosen?.among ?? report?.columns ?? named)];
  const rows = details.filter(({ field }) => field !== COLUMN_FIELD && field !== ENCODING_FIELD);

  async function fill() {
    const done = await changed(id, send({ revision: report?.revision })).catch((error) => {
      if (hasStatus(error, 409)) preview.refetch();
      throw error;
    });
    onClose();
    toast(
      t`Imported the points of ${plural({ count: done.filled + done.changed }, { one: "# student", other: "# students" })}.`,
    );
  }

  return (
    <Dialog title={t`Import ${{ file: file.name }} into ${{ column: column.title }}`} onClose={onClose}>
      <EncodingField
        read={report?.encoding}
        error={error}
        chosen={encoding}
        onChange={(encoding) => {
          setEncoding(encoding);
          choose(undefined);
        }}
      />
      {titles.length > 1 && (
        <SelectField
          label={t`Column with the points`}
          options={[["", t`Choose a column`], ...titles.map((title): [string, string] => [title, title])]}
          value={chosen?.title ?? report?.column ?? ""}
          onChange={({ target }) => choose(target.value ? { title: target.value, among: titles } : undefined)}
        />
      )}
      {error && (
        <Notice tone="danger">
          {rows.length > 0 ? t`Nothing was imported. Mend these rows in the file, and import it again.` : error.message}
        </Notice>
      )}
      <Problems
        title={t`Rows with a fault`}
        tone="danger"
        problems={rows.map(({ field, message }) => ({ at: field, reason: message }))}
      />
      {report && <Report report={report} />}
      {!error && !report && <Loading />}
      {report && report.changes.length > 0 ? (
        <Form onSubmit={fill}>
          <FormActions action={t`Import`} onCancel={onClose} />
        </Form>
      ) : (
        <DialogActions>
          <Button onClick={onClose}>{t`Cancel`}</Button>
        </DialogActions>
      )}
    </Dialog>
  );
}

const CHANGES: Column<Schemas["ImportedEntry"]>[] = [
  { title: t`Student`, cell: ({ name }) => name },
  {
    title: t`Points`,
    cell: ({ entry, before }) =>
      before === null ? entryText(entry) : t`${{ now: entryText(entry) }} (was ${{ before: entryText(before) }})`,
  },
];

function Report({ report }: { report: Schemas["EntriesReport"] }) {
  const { column, filled, changed, unchanged, leftOut, rounded, changes } = report;
  const unlisted = filled + changed - changes.length;
  return (
    <div className="stack">
      <div role="status">
        <p>
          <Trans>The column “{column}” of the file has:</Trans>
        </p>
        <ul>
          {filled > 0 && (
            <li>
              {plural({ count: filled }, { one: "new points for # student", other: "new points for # students" })}
            </li>
          )}
          {changed > 0 && (
            <li>
              {plural(
                { count: changed },
                {
                  one: "other points for # student, which replace theirs",
                  other: "other points for # students, which replace theirs",
                },
              )}
            </li>
          )}
          {unchanged > 0 && (
            <li>
              {plural(
                { count: unchanged },
                { one: "the same points as now for # student", other: "the same points as now for # students" },
              )}
            </li>
          )}
          {leftOut > 0 && (
            <li>
              {plural(
                { count: leftOut },
                {
                  one: "nothing for # student, for whom nothing changes",
                  other: "nothing for # students, for whom nothing changes",
                },
              )}
            </li>
          )}
          {rounded > 0 && (
            <li>
              {plural(
                { count: rounded },
                { one: "# number to be rounded to two decimals", other: "# numbers to be rounded to two decimals" },
              )}
            </li>
          )}
        </ul>
      </div>
      {changes.length > 0 && <Table label={t`Changes`} columns={CHANGES} rows={changes} keyOf={({ id }) => id} />}
      {unlisted > 0 && (
        <p className="muted">{plural({ count: unlisted }, { one: "And # more.", other: "And # more." })}</p>
      )}
    </div>
  );
}
