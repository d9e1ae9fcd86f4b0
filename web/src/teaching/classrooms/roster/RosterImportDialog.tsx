import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { ENCODING_FIELD, EncodingField } from "../../../bank/import/EncodingField.tsx";
import { Problems } from "../../../bank/problems/Problems.tsx";
import { ApiError, api, asUpload, reply } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { Form } from "../../../platform/ui/Form.tsx";
import { FormActions } from "../../../platform/ui/FormDialog.tsx";
import { Loading } from "../../../platform/ui/Loaded.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { changed } from "../../courses/courses.ts";
import { ImportReport } from "./ImportReport.tsx";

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
    toast(
      updated > 0
        ? t`Added ${plural({ count: added }, { one: "# student", other: "# students" })} and updated ${{ updated: number(updated) }}.`
        : t`Added ${plural({ count: added }, { one: "# student", other: "# students" })}.`,
    );
  }

  return (
    <Dialog title={t`Import ${{ name: file.name }}`} onClose={onClose}>
      <EncodingField read={report?.encoding} error={error} chosen={encoding} onChange={setEncoding} />
      {error && <Refusal error={error} />}
      {report && <ImportReport report={report} />}
      {!error && !report && <Loading />}
      {report && report.added + report.updated > 0 ? (
        <Form onSubmit={merge}>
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

function Refusal({ error }: { error: Error }) {
  const rows = error instanceof ApiError ? error.details.filter(({ field }) => field !== ENCODING_FIELD) : [];
  const mayBeEncoding = error instanceof ApiError && error.details.some(({ field }) => field === ENCODING_FIELD);
  const advice = mayBeEncoding
    ? t`If letters are wrong, choose another encoding above. Otherwise mend these rows in the file, and import it again.`
    : t`Mend these rows in the file, and import it again.`;
  const problems = rows.map(({ field, message }) => ({ at: field, reason: message }));
  return (
    <>
      <Notice tone="danger">{rows.length > 0 ? `${t`Nothing was imported.`} ${advice}` : error.message}</Notice>
      <Problems title={t`Rows with a fault`} tone="danger" problems={problems} />
    </>
  );
}
