import { plural, t } from "@lingui/core/macro";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useLocation } from "wouter";
import { useMe } from "../../identity/account/session.ts";
import { ApiError, api, reply } from "../../platform/api/client.ts";
import { queryClient } from "../../platform/api/queries.ts";
import { number } from "../../platform/language/format.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Checkbox } from "../../platform/ui/Checkbox.tsx";
import { Dialog, DialogActions } from "../../platform/ui/Dialog.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Progress } from "../../platform/ui/Progress.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { undoLoad } from "../pools/bulk/loads.ts";
import { type Pool, poolAddress, poolsQuery, refreshPools } from "../pools/pools.ts";
import { toastWithUndo } from "../pools/undo.ts";
import { AskAssistant } from "./AskAssistant.tsx";
import { changesAnything, OverwriteField, outcomeOfMerge } from "./Changes.tsx";
import { EncodingField } from "./EncodingField.tsx";
import { isAmbiguous, KeysField, KeysQuestion } from "./KeysField.tsx";
import { Preview } from "./Preview.tsx";
import { FORMAT_NAMES, type Format, freeSlug, newReviewsOf, type Report, type Said, send } from "./send.ts";
import "./ImportDialog.css";

const PROGRESS_EVERY_MS = 300;

function outcomeOf(report: Report): string {
  const { imported, skipped, rejected, changes } = report;
  const reviews = newReviewsOf(report);
  const sentences = [
    changes
      ? outcomeOfMerge(changes)
      : plural({ count: imported }, { one: "Imported # question.", other: "Imported # questions." }),
    reviews > 0 && plural({ count: reviews }, { one: "Added # review.", other: "Added # reviews." }),
    skipped > 0 && plural({ count: skipped }, { one: "Skipped # duplicate.", other: "Skipped # duplicates." }),
    rejected.length > 0 &&
      plural(
        { count: rejected.length },
        { one: "Left out # question with a fault.", other: "Left out # questions with a fault." },
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}

interface ImportDialogProps {
  file: File;
  pool?: Pool;
  /** Given if the file is pasted text, to go back to that. */
  onEdit?(): void;
  onClose(): void;
}

export default function ImportDialog({ file, pool, onEdit, onClose }: ImportDialogProps) {
  const me = useMe();
  const [, navigate] = useLocation();
  const ownOf = (pools: Pool[] = []) => pools.filter(({ ownerId }) => ownerId === me.id);
  const own = ownOf(useQuery(poolsQuery).data);
  const [said, setSaid] = useState<Said>({});
  const [wasAskedForKeys, setAskedForKeys] = useState(false);
  /** Set when the file is to make a new quiz, though it names one that exists. */
  const [apart, setApart] = useState<{ from: Pool; name: string }>();
  const [merging, setMerging] = useState<{ replace?: boolean; overwrite?: boolean }>({});

  const preview = useQuery({
    queryKey: ["import", useId(), said, merging, apart?.name],
    queryFn: () => send({ file, pool, ...said, ...merging, name: apart?.name, dryRun: true }),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
  });
  const report = preview.data;
  const keys = said.keys ?? report?.keys ?? undefined;
  const asksForKeys = wasAskedForKeys || isAmbiguous(preview.error);
  const isUnread =
    preview.error instanceof ApiError
      ? preview.error.code === "unreadable_file"
      : !!report?.refused && !merging.replace;
  const noFormat =
    preview.isPending && !asksForKeys ? t`Recognising…` : isUnread ? t`Choose a format` : t`As recognised`;
  // It outlasts the preview that named it, so that its fields stay while the next one is read.
  const [named, setNamed] = useState<string>();
  if (report && !apart && report.name !== named) setNamed(report.name);
  const namesake = pool ? undefined : (apart?.from ?? own.find(({ slug }) => slug === named));
  const into = pool ?? (apart ? undefined : namesake);

  // These run even if the dialog has been closed, since the import goes on.
  const importing = useMutation({
    async mutationFn({ name }: Report) {
      const outcome = await send({ file, pool, ...said, ...merging, name });
      await refreshPools();
      const filled = pool ?? ownOf(queryClient.getQueryData(poolsQuery.queryKey)).find(({ slug }) => slug === name);
      const { loadId } = outcome;
      if (filled && loadId) toastWithUndo(outcomeOf(outcome), () => undoLoad(filled.id, loadId));
      else toast(outcomeOf(outcome));
      return filled;
    },
    onError: toastFailure,
    gcTime: 0,
  });

  function confirm(report: Report) {
    importing.mutate(report, { onSuccess: (into) => (into && !pool ? navigate(poolAddress(into.id)) : onClose()) });
  }

  return (
    <Dialog title={onEdit ? t`Import the pasted text` : t`Import “${{ name: file.name }}”`} onClose={onClose}>
      <fieldset className="import-options stack" disabled={importing.isPending}>
        <div className="columns">
          <SelectField
            label={t`Format`}
            options={[["", noFormat], ...Object.entries(FORMAT_NAMES)]}
            value={said.format ?? report?.format ?? ""}
            onChange={(event) => {
              // Another format has other keys.
              setAskedForKeys(false);
              setSaid({ encoding: said.encoding, format: (event.target.value as Format) || undefined });
            }}
          />
          {keys && !asksForKeys && <KeysField keys={keys} onChange={(keys) => setSaid({ ...said, keys })} />}
          {namesake && (
            <SelectField
              label={t`Into`}
              options={[
                ["namesake", t`Your quiz “${{ name: namesake.name }}”`],
                ["new", t`A new quiz`],
              ]}
              value={apart ? "new" : "namesake"}
              onChange={() => {
                setMerging({});
                setApart(apart ? undefined : { from: namesake, name: freeSlug(namesake.slug, own) });
              }}
            />
          )}
        </div>
        {asksForKeys && (
          <KeysQuestion
            keys={said.keys}
            onChange={(keys) => {
              setAskedForKeys(true);
              setSaid({ ...said, keys });
            }}
          />
        )}
        <EncodingField
          read={report?.encoding}
          error={preview.error}
          chosen={said.encoding}
          onChange={(encoding) => setSaid({ ...said, encoding })}
        />
        {into && into.questionCount > 0 && (
          <Checkbox
            label={t`This is a newer version of the whole quiz`}
            checked={!!merging.replace}
            onChange={(replace) => setMerging(replace ? { replace } : {})}
          />
        )}
        <OverwriteField
          report={report}
          checked={!!merging.overwrite}
          onChange={(overwrite) => setMerging({ ...merging, overwrite })}
        />
      </fieldset>
      {preview.isPending && (
        <div aria-busy="true">
          <Progress label={t`Reading the file…`} />
        </div>
      )}
      {preview.error && !report && !isAmbiguous(preview.error) && (
        <Notice tone="danger">{preview.error.message}</Notice>
      )}
      {report && <Preview report={report} into={into} replaces={merging.replace} />}
      {isUnread && !said.keys && <AskAssistant pool={pool} />}
      <div className="import-footer stack tight">
        {importing.error && <Notice tone="danger">{importing.error.message}</Notice>}
        {importing.isPending && <Writing total={importing.variables.changes?.added ?? importing.variables.imported} />}
        <DialogActions>
          {onEdit && !importing.isPending && <Button onClick={onEdit}>{t`Edit the text`}</Button>}
          <Button onClick={onClose}>{importing.isPending ? t`Hide` : t`Cancel`}</Button>
          {report &&
            (newReviewsOf(report) > 0 || (report.changes ? changesAnything(report.changes) : report.imported > 0)) && (
              <Button variant="primary" busy={importing.isPending} onClick={() => confirm(report)}>
                {report.changes || report.imported === 0
                  ? t`Update the quiz`
                  : plural({ count: report.imported }, { one: "Import # question", other: "Import # questions" })}
              </Button>
            )}
        </DialogActions>
      </div>
    </Dialog>
  );
}

/** The server lists an import only while it writes it: not while it reads the file, and not as it finishes. */
function Writing({ total }: { total: number }) {
  const { data: listed } = useQuery({
    queryKey: ["imports"],
    queryFn: () => reply(api.GET("/app/api/imports")),
    refetchInterval: PROGRESS_EVERY_MS,
    gcTime: 0,
  });
  const [written, setWritten] = useState(0);
  const latest = listed?.findLast((other) => other.total === total)?.written ?? 0;
  if (latest > written) setWritten(latest);
  if (written === 0) return <Progress label={t`Importing…`} />;
  return (
    <Progress
      label={plural(
        { count: total },
        {
          one: `Imported ${{ written: number(written) }} of # question…`,
          other: `Imported ${{ written: number(written) }} of # questions…`,
        },
      )}
      share={written / total}
    />
  );
}
