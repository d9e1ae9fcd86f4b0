import { lazy, useState } from "react";
import type { Pool } from "../pools/pools.ts";
import { FilePicker } from "./FilePicker.tsx";
import { SourceDialog } from "./SourceDialog.tsx";

const ImportDialog = lazy(() => import("./ImportDialog.tsx"));

/** It names a new quiz, unless the text does. */
const PASTED_NAME = "Pasted questions";

/** Imports questions from a file or from pasted text. Without a `pool`, it makes one. */
export function Importer({ pool }: { pool?: Pool }) {
  return (
    <FilePicker
      invitation={pool ? `Drop the file to add to “${pool.name}”` : "Drop the file to import it"}
      first={(browse, close) => <Source pool={pool} onBrowse={browse} onClose={close} />}
      preview={(file, close) => <ImportDialog file={file} pool={pool} onClose={close} />}
    >
      Import
    </FilePicker>
  );
}

function Source({ pool, onBrowse, onClose }: { pool?: Pool; onBrowse(): void; onClose(): void }) {
  const [{ text, file }, setPasted] = useState<{ text: string; file?: File }>({ text: "" });
  if (file) return <ImportDialog file={file} pool={pool} onEdit={() => setPasted({ text })} onClose={onClose} />;
  return (
    <SourceDialog
      pasted={text}
      onBrowse={onBrowse}
      onPasted={(text) => setPasted({ text, file: new File([text], PASTED_NAME) })}
      onClose={onClose}
    />
  );
}
