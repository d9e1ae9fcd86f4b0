import { useEffect, useSyncExternalStore } from "react";
import { Button } from "./Button.tsx";
import "./Toast.css";

interface Toast {
  message: string;
  undo?(): void;
}

const SHOWN_MS = 8000;

let current: Toast | undefined;
const listeners = new Set<() => void>();

function show(next: Toast | undefined) {
  current = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Says what just happened. With `undo`, it stays until it is dismissed or another takes its place. */
export function toast(message: string, undo?: () => void) {
  show({ message, undo });
}

/** For when an undo has lost what it would act on. */
export function withdrawUndo(undo: () => void) {
  if (current?.undo === undo) show(undefined);
}

export const toastFailure = (error: Error) => toast(error.message);

export function Toasts() {
  const shown = useSyncExternalStore(subscribe, () => current);
  useEffect(() => {
    if (!shown || shown.undo) return;
    const timer = setTimeout(() => show(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  const undo = () => {
    show(undefined);
    shown?.undo?.();
  };
  return (
    <div className="toasts" role="status">
      {shown && (
        <div className="toast">
          <p>{shown.message}</p>
          {shown.undo && (
            <Button variant="quiet" small onClick={undo}>
              Undo
            </Button>
          )}
          <Button variant="quiet" small icon="close" aria-label="Dismiss" onClick={() => show(undefined)} />
        </div>
      )}
    </div>
  );
}
