import { t } from "@lingui/core/macro";
import { useState } from "react";
import { download } from "../../platform/api/download.ts";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";

const FORMATS: Choice<string>[] = [
  { value: "xlsx", label: "Excel", description: t`Everything, as it stands now.` },
  { value: "csv", label: "CSV", description: t`The same rows, for any spreadsheet.` },
  { value: "csv?for=moodle", label: t`For Moodle`, description: t`Released grades, as percentages.` },
  { value: "csv?for=canvas", label: t`For Canvas`, description: t`Released grades, as points.` },
];

/** `file` is the export's address, without `.csv` or `.xlsx`. */
export function ExportDialog({ file, onClose }: { file: string; onClose(): void }) {
  const [format, setFormat] = useState("xlsx");
  const hint = format.includes("for=") && (
    <>
      {t`An absence counts as 0, and removed students are left out.`}{" "}
      <a href="/docs/exports#grades-for-moodle-and-canvas" target="_blank" rel="noopener">{t`See how to import it.`}</a>
    </>
  );
  return (
    <FormDialog title={t`Export`} action={t`Download`} onSubmit={() => download(`${file}.${format}`)} onClose={onClose}>
      <Choices legend={t`Format`} choices={FORMATS} value={format} onChange={setFormat} hint={hint} />
    </FormDialog>
  );
}
