import { lazy, Suspense, useRef, useState } from "react";
import type { Pool } from "../pools/pools.ts";
import { Button } from "../ui/Button.tsx";
import { Icon } from "../ui/Icon.tsx";
import { toast, toastFailure } from "../ui/Toast.tsx";
import { snapshot } from "./send.ts";
import { useFileDrop } from "./useFileDrop.ts";
import "./Importer.css";

const ImportDialog = lazy(() => import("./ImportDialog.tsx"));

/** A button that picks a file, which also makes the whole page a place to drop one. Without a `pool`, it makes one. */
export function Importer({ pool }: { pool?: Pool }) {
  const picker = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<{ file: File; key: number }>();

  function take([file, ...others]: File[]) {
    if (others.length > 0) return toast("Import one file at a time.");
    if (file) snapshot(file).then((file) => setChosen({ file, key: performance.now() }), toastFailure);
  }
  const isHeldOver = useFileDrop(take);

  return (
    <>
      <Button icon="upload" onClick={() => picker.current?.click()}>
        Import
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          take([...(target.files ?? [])]);
          // So that picking the same file again, once it is mended, counts as a change.
          target.value = "";
        }}
      />
      {isHeldOver && (
        <div className="drop-target">
          <Icon name="upload" tone="accent" />
          <strong>{pool ? `Drop the file to add to “${pool.name}”` : "Drop the file to import it"}</strong>
          <p className="muted">You will see a preview first.</p>
        </div>
      )}
      <Suspense>
        {chosen && (
          <ImportDialog key={chosen.key} file={chosen.file} pool={pool} onClose={() => setChosen(undefined)} />
        )}
      </Suspense>
    </>
  );
}
