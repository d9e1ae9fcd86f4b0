import { type RefObject, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";

/** Rows kept beyond each edge of the window, so that a quick scroll finds them drawn. */
const SPARE_ROWS = 10;

/** The places of the rows that the window shows. `list` is as tall as all its rows, and they are all of one height. */
export function useRowsInView(list: RefObject<HTMLElement | null>, total: number): number[] {
  const [first, setFirst] = useState(0);
  const [length, setLength] = useState(0);

  useLayoutEffect(() => {
    function measure() {
      if (!list.current) return;
      const { top, height } = list.current.getBoundingClientRect();
      const rowHeight = height / total;
      if (!rowHeight) return;
      setFirst(Math.max(0, Math.floor(-top / rowHeight) - SPARE_ROWS));
      setLength(Math.ceil(innerHeight / rowHeight) + 2 * SPARE_ROWS);
    }
    measure();
    // Drawn before the frame is, or a long jump would show an empty list.
    const redraw = () => flushSync(measure);
    const listening = new AbortController();
    for (const event of ["scroll", "resize"]) addEventListener(event, redraw, { signal: listening.signal });
    return () => listening.abort();
  }, [list, total]);

  return Array.from({ length: Math.min(length, total - first) }, (_, offset) => first + offset);
}
