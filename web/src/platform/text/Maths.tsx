import { useLayoutEffect, useRef } from "react";
import { Scroller } from "./Scroller.tsx";
import { loadFonts, loadTypesetter } from "./typeset.ts";
import { useLibrary } from "./useLibrary.ts";

export function Maths({ tex, display }: { tex: string; display: boolean }) {
  const element = useRef<HTMLSpanElement>(null);
  const typeset = useLibrary("maths", loadTypesetter)?.typeset;
  useLibrary("maths fonts", typeset && loadFonts);

  useLayoutEffect(() => {
    if (!element.current) return;
    if (typeset) typeset(tex, display, element.current);
    else element.current.textContent = tex;
  }, [typeset, tex, display]);

  const formula = <span ref={element} className={display ? "maths display" : "maths"} />;
  return display ? <Scroller>{formula}</Scroller> : formula;
}
