import { useLayoutEffect, useRef } from "react";
import { Scroller } from "./Scroller.tsx";
import { loadChemistry, loadFonts, loadTypesetter, needsChemistry } from "./typeset.ts";
import { useLibrary } from "./useLibrary.ts";

export function Maths({ tex, display }: { tex: string; display: boolean }) {
  const element = useRef<HTMLSpanElement>(null);
  const katex = useLibrary("maths", loadTypesetter);
  useLibrary("maths fonts", katex && loadFonts);
  const isChemistry = needsChemistry(tex);
  const withChemistry = useLibrary("chemistry", katex && isChemistry ? loadChemistry : undefined);
  const typeset = (isChemistry ? withChemistry : katex)?.typeset;

  useLayoutEffect(() => {
    if (!element.current) return;
    if (typeset) typeset(tex, display, element.current);
    else element.current.textContent = tex;
  }, [typeset, tex, display]);

  const formula = <span ref={element} className={display ? "maths display" : "maths"} dir="ltr" />;
  return display ? <Scroller>{formula}</Scroller> : formula;
}
