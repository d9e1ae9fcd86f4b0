import { t } from "@lingui/core/macro";
import { Fragment, type ReactNode, Suspense, useRef, useState } from "react";
import { Button, type ButtonProps } from "../../platform/ui/Button.tsx";
import { Icon } from "../../platform/ui/Icon.tsx";
import { toast, toastFailure } from "../../platform/ui/Toast.tsx";
import { snapshot } from "./send.ts";
import { useFileDrop } from "./useFileDrop.ts";
import "./FilePicker.css";

interface FilePickerProps extends ButtonProps {
  /** Shown while a file is held over the page. */
  invitation: string;
  /** A dialog that the button opens, in which picking a file is one way among others. */
  first?(browse: () => void, close: () => void): ReactNode;
  preview(file: File, close: () => void): ReactNode;
}

/** A button that picks a file, which also makes the whole page a place to drop one. */
export function FilePicker({ invitation, first, preview, ...button }: FilePickerProps) {
  const picker = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState<{ file?: File; key: number }>();
  const browse = () => picker.current?.click();
  const close = () => setChosen(undefined);

  function take([file, ...others]: File[]) {
    if (others.length > 0) return toast(t`Import one file at a time.`);
    if (file) snapshot(file).then((file) => setChosen({ file, key: performance.now() }), toastFailure);
  }
  const isHeldOver = useFileDrop(take);

  return (
    <>
      <Button icon="upload" {...button} onClick={first ? () => setChosen({ key: performance.now() }) : browse} />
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
          <strong>{invitation}</strong>
          <p className="muted">{t`You will see a preview first.`}</p>
        </div>
      )}
      <Suspense>
        {chosen && (
          <Fragment key={chosen.key}>{chosen.file ? preview(chosen.file, close) : first?.(browse, close)}</Fragment>
        )}
      </Suspense>
    </>
  );
}
