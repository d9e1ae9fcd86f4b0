import { t } from "@lingui/core/macro";
import type { Token, Tokens } from "marked";
import type { ReactNode, SyntheticEvent } from "react";
import { type ImageBase, imageSource, isSound, safeLink } from "./addresses.ts";
import { CodeBlock } from "./CodeBlock.tsx";
import { known, lex, readingOf, type TextToken, withoutEntities } from "./lexer.ts";
import { Maths } from "./Maths.tsx";
import { type Blanks, hasBlank, inOrder, MARKER, markedIn, withBlanks } from "./markers.tsx";
import { Scroller } from "./Scroller.tsx";
import { standInFor } from "./standIn.ts";

interface MarkdownProps {
  text: string;
  images?: ImageBase;
  blanks: Blanks;
  /** Draws a link, in place of one that opens any web address in a new tab. */
  link?(href: string, content: ReactNode): ReactNode;
}

export function Markdown({ text, images, blanks, link = webLink }: MarkdownProps) {
  const unplaced = new Set(markedIn(text));
  const all = (tokens?: Token[]) => inOrder(known(tokens).map(one));

  function place(text: string): number[] {
    const positions = markedIn(text);
    for (const position of positions) unplaced.delete(position);
    return positions;
  }

  function words(text: string) {
    place(text);
    return withBlanks(text, blanks);
  }

  function one(token: TextToken): ReactNode {
    switch (token.type) {
      case "space":
      case "def":
        return null;
      case "paragraph":
        return <p>{all(token.tokens)}</p>;
      case "heading":
        // A question is no part of the page's outline.
        return <p className="rich-heading">{all(token.tokens)}</p>;
      case "text":
        return token.tokens ? all(token.tokens) : words(withoutEntities(token.raw));
      case "escape":
        return token.text;
      case "br":
      case "hr":
        return <token.type />;
      case "strong":
      case "em":
      case "del":
      case "blockquote":
        return <token.type>{all(token.tokens)}</token.type>;
      case "codespan":
        return <code dir="ltr">{words(token.text)}</code>;
      case "code":
        place(token.text);
        return <CodeBlock code={token.text} language={token.lang} blanks={blanks} />;
      case "list": {
        const items = inOrder(token.items.map(one));
        return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
      }
      case "list_item":
        return <li>{all(token.tokens)}</li>;
      case "table":
        return table(token);
      case "link": {
        const reading = readingOf(token);
        if (reading) return ruby(all(token.tokens), reading);
        return hasBlank(token.raw, blanks) ? all(token.tokens) : link(token.href, all(token.tokens));
      }
      case "image": {
        const source = imageSource(token.href, images);
        const alt = withoutEntities(token.text);
        if (!source) return link(token.href, `[${alt || standInFor(token.href)}]`);
        if (!isSound(token.href)) return <img src={source} alt={alt} onError={askAgainOnceOnline} />;
        return (
          // biome-ignore lint/a11y/useMediaCaption: the author's words name it, and a transcript could be the answer
          <audio
            key={source}
            src={source}
            aria-label={alt || t`Sound`}
            controls
            preload="auto"
            onError={askAgainOnceOnline}
          />
        );
      }
      case "maths": {
        if (!hasBlank(token.tex, blanks)) return <Maths tex={token.tex} display={token.display} />;
        // A control cannot stand in a formula, so a box marks its place and the control follows.
        const formula = <Maths tex={token.tex.replace(MARKER, "{\\boxed{?}}")} display={token.display} />;
        return inOrder([formula, ...place(token.tex).flatMap((position) => [" ", blanks[position]])]);
      }
      default:
        return words(token.raw);
    }
  }

  function table({ header, rows }: Tokens.Table) {
    const cell = ({ header, align, tokens, text }: Tokens.TableCell) => {
      const Cell = header && text ? "th" : "td";
      return <Cell data-align={align}>{all(tokens)}</Cell>;
    };
    const row = (cells: Tokens.TableCell[]) => <tr>{inOrder(cells.map(cell))}</tr>;
    return (
      <Scroller>
        <table>
          {header.some(({ text }) => text) && <thead>{row(header)}</thead>}
          <tbody>{inOrder(rows.map(row))}</tbody>
        </table>
      </Scroller>
    );
  }

  const content = all(lex(text));
  // A marker may stand where nothing is shown, as in a link's address, and its blank must still be answerable.
  return inOrder([content, ...[...unplaced].map((position) => blanks[position])]);
}

/** The brackets show only where the reading cannot stand above the word, as in a copy of the text. */
const ruby = (word: ReactNode, reading: string) => (
  <ruby>
    {word}
    <rp>(</rp>
    <rt>{reading}</rt>
    <rp>)</rp>
  </ruby>
);

function askAgainOnceOnline({ currentTarget: media }: SyntheticEvent<HTMLElement>) {
  addEventListener("online", () => media.setAttribute("src", media.getAttribute("src") ?? ""), { once: true });
}

function webLink(href: string, content: ReactNode) {
  const address = safeLink(withoutEntities(href));
  if (!address) return content;
  return (
    <a href={address} target="_blank" rel="noreferrer">
      {content}
    </a>
  );
}
