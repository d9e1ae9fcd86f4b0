import katex from "katex";
import stylesheet from "katex/dist/katex.min.css?url";

// Linked from here, so that a page without maths never fetches it.
await new Promise((onload, onerror) => {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: stylesheet, onload, onerror }),
  );
});

/** KaTeX draws these two with a `style` attribute, which the content security policy refuses. */
const STAND_INS = { "\\pmb": "\\boldsymbol{#1}", "\\fcolorbox": "\\colorbox{#2}{#3}" };

/** A formula that KaTeX cannot read shows as it was typed. */
export function typeset(tex: string, displayMode: boolean, element: HTMLElement) {
  try {
    katex.render(tex, element, { displayMode, trust: false, strict: false, maxSize: 20, macros: { ...STAND_INS } });
  } catch (error) {
    const title = error instanceof Error ? error.message : "";
    element.replaceChildren(Object.assign(document.createElement("code"), { textContent: tex, title }));
  }
}
