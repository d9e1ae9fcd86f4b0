import { lazy } from "react";
import type { Pool } from "../pools/pools.ts";
import { FilePicker } from "./FilePicker.tsx";

const ImportDialog = lazy(() => import("./ImportDialog.tsx"));

/** Imports a file of questions. Without a `pool`, it makes one. */
export function Importer({ pool }: { pool?: Pool }) {
  return (
    <FilePicker
      invitation={pool ? `Drop the file to add to “${pool.name}”` : "Drop the file to import it"}
      preview={(file, close) => <ImportDialog file={file} pool={pool} onClose={close} />}
    >
      Import
    </FilePicker>
  );
}
