import highlighter from "highlight.js/lib/common";
import { memo, type ReactNode } from "react";
import { inOrder } from "./markers.tsx";

/** Of the highlighter's HTML, only the text and the class names are taken. */
function rebuilt(node: Node): ReactNode {
  if (!(node instanceof Element)) return node.textContent;
  return <span className={node.className}>{inOrder([...node.childNodes].map(rebuilt))}</span>;
}

export const Highlighted = memo(({ code, language }: { code: string; language: string }) => {
  if (!highlighter.getLanguage(language)) return code;
  const { value } = highlighter.highlight(code, { language });
  return rebuilt(new DOMParser().parseFromString(`<body>${value}`, "text/html").body);
});
