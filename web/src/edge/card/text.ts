import type { Token } from "marked";
import { isSound } from "../../platform/text/addresses.ts";
import { known, lex, readingOf, type TextToken, withoutEntities } from "../../platform/text/lexer.ts";
import { plainParts } from "../../platform/text/plain.ts";
import { type Child, h } from "./dom.ts";
import type { Question } from "./tool.ts";

const code = (text: string) => h("code", {}, text);
const block = (text: string) => h("pre", {}, code(text));

const WRAPPERS = {
  paragraph: "p",
  heading: "p",
  blockquote: "blockquote",
  strong: "strong",
  em: "em",
  del: "del",
} as const;

/** A card can load nothing, so a picture or a sound is named, a link is its words, and maths stays as it was written. */
function draw(token: TextToken): Child {
  const inside = (of: { tokens?: Token[] }) => known(of.tokens).map(draw);
  switch (token.type) {
    case "paragraph":
    case "heading":
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(WRAPPERS[token.type], {}, ...inside(token));
    case "list": {
      const items = token.items.map((item) => h("li", {}, ...inside(item)));
      return token.ordered ? h("ol", { start: token.start || 1 }, ...items) : h("ul", {}, ...items);
    }
    case "table": {
      const row = (cells: typeof token.header) =>
        h("tr", {}, ...cells.map((cell) => h(cell.header ? "th" : "td", {}, ...inside(cell))));
      return h("table", {}, ...[token.header, ...token.rows].map(row));
    }
    case "link": {
      const reading = readingOf(token);
      return reading ? h("ruby", {}, ...inside(token), h("rt", {}, reading)) : h("span", {}, ...inside(token));
    }
    case "text":
      return token.tokens ? h("span", {}, ...inside(token)) : withoutEntities(token.raw);
    case "code":
      return block(token.text);
    case "codespan":
      return code(token.text);
    case "maths":
      return code(token.tex);
    case "image":
      if (isSound(token.href))
        return h("em", {}, `[A sound that only the web app plays${token.text && `: ${token.text}`}]`);
      return h("em", {}, `[A picture that only the web app shows${token.text && `: ${token.text}`}]`);
    case "escape":
      return token.text;
    case "br":
    case "hr":
      return h(token.type, {});
    default:
      return token.raw;
  }
}

export function richText(text: string, format: Question["format"] = "plain"): HTMLElement {
  if (format === "markdown") return h("div", { className: "text", dir: "auto" }, ...lex(text).map(draw));
  const parts = plainParts(text).map(({ kind, content }) =>
    ({ text: String, span: code, fence: block })[kind](content),
  );
  return h("div", { className: "text plain", dir: "auto" }, ...parts);
}
