import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { ENCODING_FIELD, EncodingField } from "../../../bank/import/EncodingField.tsx";
import { Problems } from "../../../bank/problems/Problems.tsx";
import { ApiError, api, asUpload, reply, type Schemas } from "../../../platform/api/client.ts";
import { count } from "../../../platform/text/count.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Loading } from "../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { type Column, Table } from "../../../platform/ui/Table.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { changed } from "../../courses/courses.ts";

interface RosterImportDialogProps {
  classroomId: number;
  file: File;
  onClose(): void;
}

export function RosterImportDialog({ classroomId: id, file, onClose }: RosterImportDialogProps) {
  const [encoding, setEncoding] = useState<string>();
  const send = (dryRun: boolean) =>
    api.POST("/app/api/classrooms/{id}/roster", {
      params: { path: { id }, query: { dryRun, encoding } },
      ...asUpload(file),
    });
  const { data: report, error } = useQuery({
    queryKey: ["roster-import", useId(), encoding],
    queryFn: () => reply(send(true)),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });

  async function merge() {
    const { added, updated } = await changed(send(false));
    onClose();
    toast(`Added ${count(added, "student")}${updated > 0 ? ` and updated ${updated}` : ""}.`);
  }

  return (
    <Dialog title={`Import ${file.name}`} onClose={onClose}>
      <EncodingField read={report?.encoding} error={error} chosen={encoding} onChange={setEncoding} />
      {error && <Refusal error={error} />}
      {report && <Report report={report} />}
      {!error && !report && <Loading />}
      {report && report.added + report.updated > 0 ? (
        <Form onSubmit={merge}>
          <FormActions action="Import" onCancel={onClose} />
        </Form>
      ) : (
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
        </DialogActions>
      )}
    </Dialog>
  );
}

function Refusal({ error }: { error: Error }) {
  const rows = error instanceof ApiError ? error.details.filter(({ field }) => field !== ENCODING_FIELD) : [];
  const mayBeEncoding = error instanceof ApiError && error.details.some(({ field }) => field === ENCODING_FIELD);
  const advice = mayBeEncoding
    ? "If letters are wrong, choose another encoding above. Otherwise mend these rows in the file, and import it again."
    : "Mend these rows in the file, and import it again.";
  const problems = rows.map(({ field, message }) => ({ at: field, reason: message }));
  return (
    <>
      <Notice tone="danger">{rows.length > 0 ? `Nothing was imported. ${advice}` : error.message}</Notice>
      <Problems title="Rows with a fault" tone="danger" problems={problems} />
    </>
  );
}

const percent = (extraTime: number) => (extraTime > 0 ? `${extraTime}%` : "None");
const withFormer = (now: string, former = now) => (former === now ? now : `${now} (was ${former})`);

const COLUMNS: Column<Schemas["RosterChange"]>[] = [
  { title: "Name", cell: ({ name, before }) => withFormer(name, before?.name) },
  { title: "Email", cell: ({ email }) => email },
  {
    title: "Extra time",
    cell: ({ extraTime, before }) => withFormer(percent(extraTime), percent((before ?? { extraTime }).extraTime)),
  },
];

/** A gradebook has a column for every assignment. */
const NAMED_COLUMNS = 8;

function notUsed(columns: string[]): string {
  const named = columns.slice(0, NAMED_COLUMNS).join(", ");
  return columns.length > NAMED_COLUMNS
    ? `${columns.length} columns are not used. The first are: ${named}.`
    : `These columns are not used: ${named}.`;
}

function Report({ report }: { report: Schemas["RosterReport"] }) {
  const { added, updated, unchanged, ignoredColumns, changes } = report;
  const unlisted = added + updated - changes.length;
  return (
    <div className="stack">
      <div role="status">
        <ul>
          {added > 0 && <li>{count(added, "new student")}</li>}
          {updated > 0 && <li>{count(updated, "student")} with another name or extra time</li>}
          {unchanged > 0 && <li>{count(unchanged, "student")} on the roster already, unchanged</li>}
        </ul>
      </div>
      {ignoredColumns.length > 0 && <Notice>{notUsed(ignoredColumns)}</Notice>}
      {changes.length > 0 && <Table label="Changes" columns={COLUMNS} rows={changes} keyOf={({ email }) => email} />}
      {unlisted > 0 && <p className="muted">And {unlisted.toLocaleString("en")} more.</p>}
      <p className="muted small">Nobody is removed, and nobody is emailed until you invite them.</p>
    </div>
  );
}
