import type { MouseEvent, ReactNode } from "react";

function dropRepeat(event: MouseEvent) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Ignores the second half of a double click, since the first may have put another button under the pointer. */
export function SingleClicks({ children }: { children: ReactNode }) {
  return <div onClickCapture={dropRepeat}>{children}</div>;
}
