import { useQuery } from "@tanstack/react-query";
import { useId } from "react";
import { ApiError, api, asUpload, reply, type Schemas } from "../../api/client.ts";
import { changed } from "../../courses/courses.ts";
import { Problems } from "../../import/Problems.tsx";
import { count } from "../../text/count.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogActions } from "../../ui/Dialog.tsx";
import { Form } from "../../ui/Form.tsx";
import { FormActions } from "../../ui/FormDialog.tsx";
import { Loading } from "../../ui/Loaded.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { toast } from "../../ui/Toast.tsx";

interface RosterImportDialogProps {
  classroomId: number;
  file: File;
  onClose(): void;
}

export function RosterImportDialog({ classroomId: id, file, onClose }: RosterImportDialogProps) {
  const send = (dryRun: boolean) =>
    api.POST("/app/api/classrooms/{id}/roster", { params: { path: { id }, query: { dryRun } }, ...asUpload(file) });
  const { data: report, error } = useQuery({
    queryKey: ["roster-import", useId()],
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
  const rows = error instanceof ApiError ? error.details : [];
  const problems = rows.map(({ field, message }) => ({ at: field, reason: message }));
  return (
    <>
      <Notice tone="danger">
        {rows.length > 0 ? "Nothing was imported. Mend these rows in the file, and import it again." : error.message}
      </Notice>
      <Problems title="Rows with a fault" tone="danger" problems={problems} />
    </>
  );
}

function Report({ report: { added, updated, unchanged, ignoredColumns } }: { report: Schemas["RosterReport"] }) {
  return (
    <div className="stack" role="status">
      <ul>
        {added > 0 && <li>{count(added, "new student")}</li>}
        {updated > 0 && <li>{count(updated, "student")} with another name or extra time</li>}
        {unchanged > 0 && <li>{count(unchanged, "student")} on the roster already, unchanged</li>}
      </ul>
      {ignoredColumns.length > 0 && <Notice>These columns are not used: {ignoredColumns.join(", ")}.</Notice>}
      <p className="muted small">Nobody is removed, and nobody is emailed until you invite them.</p>
    </div>
  );
}
