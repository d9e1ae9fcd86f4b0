import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { lazy, startTransition, useState } from "react";
import { type Pool, poolsQuery } from "../pools/pools.ts";
import { FilePicker } from "./FilePicker.tsx";
import { SourceDialog } from "./SourceDialog.tsx";
import { freeSlug } from "./send.ts";

const ImportDialog = lazy(() => import("./ImportDialog.tsx"));

/** It names a new quiz, unless the text does. */
const PASTED_SLUG = "pasted-questions";

/** Imports questions from a file or from pasted text. Without a `pool`, it makes one. */
export function Importer({ pool }: { pool?: Pool }) {
  return (
    <FilePicker
      invitation={pool ? t`Drop the file to add to “${{ name: pool.name }}”` : t`Drop the file to import it`}
      first={(browse, close) => <Source pool={pool} onBrowse={browse} onClose={close} />}
      preview={(file, close) => <ImportDialog file={file} pool={pool} onClose={close} />}
    >
      {t`Import`}
    </FilePicker>
  );
}

function Source({ pool, onBrowse, onClose }: { pool?: Pool; onBrowse(): void; onClose(): void }) {
  const [{ text, file }, setPasted] = useState<{ text: string; file?: File }>({ text: "" });
  const pools = useQuery(poolsQuery).data ?? [];
  // What is pasted today has nothing to do with what was pasted before.
  const name = pools.some(({ slug }) => slug === PASTED_SLUG) ? freeSlug(PASTED_SLUG, pools) : PASTED_SLUG;
  if (file) return <ImportDialog file={file} pool={pool} onEdit={() => setPasted({ text })} onClose={onClose} />;
  return (
    <SourceDialog
      pasted={text}
      onBrowse={onBrowse}
      // As a transition, this dialog stays until the next one's script has come.
      onPasted={(text) => startTransition(() => setPasted({ text, file: new File([text], name) }))}
      onClose={onClose}
    />
  );
}
