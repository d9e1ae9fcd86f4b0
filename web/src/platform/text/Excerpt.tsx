import { t } from "@lingui/core/macro";
import type { Token } from "marked";
import type { ReactNode } from "react";
import { known, lex, type TextToken, withoutEntities, wordsOf } from "./lexer.ts";
import { Maths } from "./Maths.tsx";
import { inOrder, MARKER, withGaps } from "./markers.tsx";
import { plainParts } from "./plain.ts";
import type { TextFormat } from "./RichText.tsx";
import { standInFor } from "./standIn.ts";
import "./RichText.css";

/** A question's text, or the start of it that the server gives. */
export interface Excerpted {
  excerpt: string;
  format: TextFormat;
}

const UNTITLED = t`Untitled question`;

/** For where only a string can stand, such as the name of a button. */
export const titleOf = ({ excerpt, format }: Excerpted) => withGaps(wordsOf(excerpt, format)) || UNTITLED;

/** A question on one line, with its maths and code. It has no links or blocks, so it can stand in a link or a label. */
export function Excerpt({ of: { excerpt, format } }: { of: Excerpted }) {
  return (
    <span className="rich-text excerpt" dir="auto">
      {excerpt.trim() === "" ? UNTITLED : format === "markdown" ? all(lex(excerpt)) : plain(excerpt)}
    </span>
  );
}

const code = (text: string) => <code>{withGaps(text)}</code>;

const plain = (text: string) =>
  inOrder(
    plainParts(text).map(({ kind, content }) =>
      kind === "text" ? withGaps(content) : kind === "span" ? code(content) : <> {code(content)} </>,
    ),
  );

const all = (tokens?: Token[]) => inOrder(known(tokens).map(one));

function one(token: TextToken): ReactNode {
  switch (token.type) {
    case "maths":
      return <Maths tex={token.tex.replace(MARKER, "{\\boxed{?}}")} display={false} />;
    case "codespan":
      return code(token.text);
    case "code":
      return <> {code(token.text)} </>;
    case "image":
      return `[${withoutEntities(token.text) || standInFor(token.href)}]`;
    case "escape":
      return token.text;
    case "text":
      return token.tokens ? all(token.tokens) : withGaps(withoutEntities(token.raw));
    case "list":
      return inOrder(token.items.map((item) => <> {all(item.tokens)}</>));
    case "table":
      return inOrder([token.header, ...token.rows].flat().map((cell) => <> {all(cell.tokens)}</>));
    default:
      return "tokens" in token ? all(token.tokens) : " ";
  }
}
