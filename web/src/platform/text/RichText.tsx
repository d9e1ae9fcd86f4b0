import type { ImageBase } from "./addresses.ts";
import { CodeBlock } from "./CodeBlock.tsx";
import { Markdown } from "./Markdown.tsx";
import { type Blanks, withBlanks } from "./markers.tsx";
import { plainParts } from "./plain.ts";
import "./RichText.css";

export type TextFormat = "plain" | "markdown";

interface RichTextProps {
  text: string;
  format: TextFormat;
  /** Without it, no image loads. */
  images?: ImageBase;
  /** What stands in place of `{{1}}`, `{{2}}` and so on. */
  blanks?: Blanks;
}

/** Builds elements from the text's parts and never from a string of HTML, so nothing that an author types can run. */
export function RichText({ text, format, images, blanks = [] }: RichTextProps) {
  return (
    <div className={`rich-text ${format}`} dir="auto">
      {format === "markdown" ? <Markdown text={text} images={images} blanks={blanks} /> : plain(text, blanks)}
    </div>
  );
}

function plain(text: string, blanks: Blanks) {
  return plainParts(text).map(({ kind, at, content, language }) => {
    if (kind === "fence") return <CodeBlock key={at} code={content} language={language} blanks={blanks} />;
    const Element = kind === "span" ? "code" : "span";
    return (
      <Element key={at} dir={kind === "span" ? "ltr" : undefined}>
        {withBlanks(content, blanks)}
      </Element>
    );
  });
}
