import { t } from "@lingui/core/macro";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./Button.tsx";
import "./Dialog.css";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** The button that opened a dialog may be gone by the time it closes. */
function catchFocus() {
  if (document.activeElement === document.body) document.querySelector("main")?.focus({ preventScroll: true });
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => {
      dialog?.close();
      queueMicrotask(catchFocus);
    };
  }, []);

  // In development, React closes and reopens it once, and that event arrives after the reopening.
  const onClosed = () => element.current?.open === false && onClose();

  return (
    <dialog ref={element} className="dialog" aria-labelledby={titleId} onClose={onClosed}>
      <div className="stack">
        <h2 id={titleId}>{title}</h2>
        {children}
      </div>
      {/* Last, so that the focus starts on the content. */}
      <div className="dialog-close">
        <Button variant="quiet" small icon="close" aria-label={t`Close`} onClick={onClose} />
      </div>
    </dialog>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="dialog-actions cluster">{children}</div>;
}
