import { known, lex, type TextToken } from "./lexer.ts";
import { plainParts } from "./plain.ts";

const IMAGE = /(!\[[^\]\n]*\]\(image:(?:sound-)?[0-9a-f]+\))/;

function readsAsTyped(token: TextToken): boolean {
  if (token.type === "paragraph") return known(token.tokens).every(readsAsTyped);
  if (token.type === "text") return !/&#?\w+;/.test(token.raw);
  if (token.type === "image") return IMAGE.test(token.raw);
  if (token.type === "link") return token.raw === token.text;
  return ["space", "br", "code", "codespan"].includes(token.type);
}

const escaped = (text: string) =>
  text
    .replace(/[\\*_$~[\]<&|]/g, "\\$&")
    .replace(/^([ \t]*)([#>+=-])/gm, "$1\\$2")
    .replace(/^([ \t]*\d+)([.)])(?=\s)/gm, "$1\\$2");

/** Markdown that shows what a plain text showed, so `2*3*4` keeps its stars. An uploaded image in it stays an image. */
export function toMarkdown(plain: string): string {
  if (lex(plain).every(readsAsTyped)) return plain;
  const prose = (text: string) =>
    text
      .split(IMAGE)
      .map((piece, index) => (index % 2 === 0 ? escaped(piece) : piece))
      .join("");
  return plainParts(plain)
    .map(({ kind, raw }) => (kind === "text" ? prose(raw) : raw))
    .join("");
}
