import { type Blanks, hasBlank, withBlanks } from "./markers.tsx";
import { Scroller } from "./Scroller.tsx";
import { useLibrary } from "./useLibrary.ts";

const loadHighlighter = () => import("./highlight.tsx");

interface CodeBlockProps {
  code: string;
  language?: string;
  blanks: Blanks;
}

export function CodeBlock({ code, language, blanks }: CodeBlockProps) {
  const name = hasBlank(code, blanks) ? undefined : language?.split(/\s/)[0];
  const highlighter = useLibrary("highlight", name ? loadHighlighter : undefined);
  return (
    <div className="code-block">
      <Scroller>
        <pre>
          <code>
            {name && highlighter ? <highlighter.Highlighted code={code} language={name} /> : withBlanks(code, blanks)}
          </code>
        </pre>
      </Scroller>
    </div>
  );
}
