import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useSyncExternalStore } from "react";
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

/** How near the pointer a toast may appear. */
const CLEARANCE_PX = 32;

/** Where the mouse is, or where a finger last was. */
let pointer: { x: number; y: number } | undefined;

function usePointer() {
  useEffect(() => {
    const listening = new AbortController();
    const note = ({ clientX: x, clientY: y }: PointerEvent) => {
      pointer = { x, y };
    };
    addEventListener("pointerdown", note, { capture: true, signal: listening.signal });
    addEventListener("pointermove", note, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

function isUnderPointer(element: Element): boolean {
  if (!pointer) return false;
  const { top, left, right } = element.getBoundingClientRect();
  return pointer.y > top - CLEARANCE_PX && pointer.x > left - CLEARANCE_PX && pointer.x < right + CLEARANCE_PX;
}

/** At the foot of the window, unless the pointer is there. A toast that follows another takes its place. */
function Box({ children }: { children: ReactNode }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (element.current && isUnderPointer(element.current)) element.current.dataset.edge = "top";
  }, []);
  return (
    <div ref={element} className="toast">
      {children}
    </div>
  );
}

export function Toasts() {
  usePointer();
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
        <Box>
          <p>{shown.message}</p>
          {shown.undo && (
            <Button variant="quiet" small onClick={undo}>
              {t`Undo`}
            </Button>
          )}
          <Button variant="quiet" small icon="close" aria-label={t`Dismiss`} onClick={() => show(undefined)} />
        </Box>
      )}
    </div>
  );
}
