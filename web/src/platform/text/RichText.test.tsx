import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { lex, wordsOf } from "./lexer.ts";
import { RichText, type TextFormat } from "./RichText.tsx";
import { toMarkdown } from "./toMarkdown.ts";

const ID = "0123456789abcdef".repeat(2);

/** Without the wrappers that only style it. */
function html(text: string, format: TextFormat, blanks = 0) {
  const controls = Array.from({ length: blanks }, (_, position) => `[blank ${position + 1}]`);
  return renderToStaticMarkup(
    <QueryClientProvider client={new QueryClient()}>
      <RichText text={text} format={format} images="/app/api/pools/7/images" blanks={controls} />
    </QueryClientProvider>,
  ).replace(/<\/?(div|span|link)\b[^>]*>/g, "");
}

test.each([
  ["<pod-name> $HOME __init__ 2*3*4 $x$", "&lt;pod-name&gt; $HOME __init__ 2*3*4 $x$"],
  ["one\n\n  two", "one\n\n  two"],
  ["run `ls -l` or ``a`b``", 'run <code dir="ltr">ls -l</code> or <code dir="ltr">a`b</code>'],
  ["a ` alone\nand ` another", "a ` alone\nand ` another"],
  ["See\n```sh\necho `id`\n```\nthen", "See<pre><code>echo `id`</code></pre>then"],
  ["```\r\na\r\n```\r\n```\r\nb", "<pre><code>a</code></pre><pre><code>b</code></pre>"],
  [`![a](image:${ID})`, `![a](image:${ID})`],
])("plain %j", (text, expected) => expect(html(text, "plain")).toBe(expected));

test.each([
  ["**a** _b_\nc", "<p><strong>a</strong> <em>b</em><br/>c</p>"],
  ["<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"],
  ["a <img src=x onerror=f()> *b*", "<p>a &lt;img src=x onerror=f()&gt; <em>b</em></p>"],
  ["[a](javascript:f()) [b]( JaVaScRiPt:f()) [c](data:text/html,x) [d](//example.org) [e](/trash)", "<p>a b c d e</p>"],
  ["[a](https://example.org)", '<p><a href="https://example.org/" target="_blank" rel="noreferrer">a</a></p>'],
  [`![a cell](image:${ID})`, `<p><img src="/app/api/pools/7/images/${ID}" alt="a cell"/></p>`],
  [
    `![](image:sound-${ID})`,
    `<p><audio src="/app/api/pools/7/images/sound-${ID}" aria-label="Sound" controls="" preload="auto"></audio></p>`,
  ],
  ["![a](image:../../me) ![b](data:image/png;base64,AA)", "<p>[a] [b]</p>"],
  [
    "![a](https://example.org/a.png)",
    '<p><a href="https://example.org/a.png" target="_blank" rel="noreferrer">[a]</a></p>',
  ],
  ['[**雨**](ruby: "あめ")だ', "<p><ruby><strong>雨</strong><rp>(</rp><rt>あめ</rt><rp>)</rp></ruby>だ</p>"],
  ['[a](ruby: "<b>\\"\\$\\&")', "<p><ruby>a<rp>(</rp><rt>&lt;b&gt;&quot;$&amp;</rt><rp>)</rp></ruby></p>"],
  ["<ruby>雨<rt>あめ</rt></ruby>", "<p>&lt;ruby&gt;雨&lt;rt&gt;あめ&lt;/rt&gt;&lt;/ruby&gt;</p>"],
  ["$5 or $10, $HOME and $PATH, \\$x\\$", "<p>$5 or $10, $HOME and $PATH, $x$</p>"],
  ["a|b\n-|-:\n1|2", expect.stringContaining('<tr><td>1</td><td data-align="right">2</td></tr>')],
])("markdown %j", (text, expected) => expect(html(text, "markdown")).toEqual(expected));

test("maths keeps its stars and underscores from Markdown", () => {
  expect([...lex("*so $a*b_1$ holds*")]).toMatchObject([
    { tokens: [{ type: "em", tokens: [{ raw: "so " }, { type: "maths", tex: "a*b_1" }, { raw: " holds" }] }] },
  ]);
  expect([...lex("$$\na\n- b\n$$")]).toMatchObject([{ type: "maths", tex: "\na\n- b\n", display: true }]);
});

test.each([
  "a {{1}} b",
  "`x = {{1}}`",
  "```js\nlet x = {{1}};\n```",
  "**{{1}}**",
  "a|b\n-|-\n{{1}}|2",
  "$x = {{1}}$",
  '[{{1}}](ruby: "あめ")',
  '[雨](ruby: "{{1}}")',
  "[a](https://example.org/{{1}})",
  `![{{1}}](image:${ID})`,
])("the blank of %j is shown once in either format", (text) => {
  for (const format of ["plain", "markdown"] as const) expect(html(text, format, 1).split("[blank 1]")).toHaveLength(2);
});

test("a marker that names no blank is text", () => expect(html("{{1}} {{2}}", "plain", 1)).toBe("[blank 1] {{2}}"));

test.each(["2*3*4 and __init__", "# a\n- b\n1. c\n> d", "$x$ [a](b) \\* ~~c~~", "`a*b*c` *d*"])(
  "%j reads the same once it is Markdown",
  (text) => expect(wordsOf(toMarkdown(text), "markdown")).toBe(wordsOf(text, "plain")),
);

test("turning to Markdown escapes nothing needlessly, and keeps an image", () => {
  expect(toMarkdown("Is my_name 2 * 3 <b>?")).toBe("Is my_name 2 * 3 <b>?");
  expect(toMarkdown(`2*3*4 ![a](image:${ID})`)).toBe(`2\\*3\\*4 ![a](image:${ID})`);
});
