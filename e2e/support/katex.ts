import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The very KaTeX that the app is built with. */
const fromWeb = createRequire(join(import.meta.dirname, "../../web/package.json"));
const katex: { renderToString(tex: string, options: object): string } = fromWeb("katex");
const SOURCE = join(dirname(fromWeb.resolve("katex/package.json")), "src");

/** KaTeX's own markup, with its styles in attributes, less the slip in its floor brackets. It throws if it cannot read the formula. */
export const markupOf = (tex: string) =>
  katex.renderToString(tex, { displayMode: true, strict: false, trust: false, maxSize: 20 }).replaceAll("\nMM", "\nM");

const read = (file: string) => readFileSync(join(SOURCE, file), "utf8");
const readAll = (folder: string) =>
  readdirSync(join(SOURCE, folder))
    .filter((file) => file.endsWith(".ts"))
    .map((file) => read(join(folder, file)))
    .join("\n");
const found = (pattern: RegExp, source: string) => [
  ...new Set([...source.matchAll(pattern)].map(([, name]) => name ?? "")),
];

/** A command as the source spells it, with its backslash doubled. It leaves out mere prefixes, and KaTeX's helpers with an `@`. */
const COMMAND = /(?<!=== |startsWith\()"\\(\\[a-zA-Z]+)"/g;

const TALL = String.raw`\rule{1pt}{8em}`;
/** What may follow a command. The first that KaTeX reads is taken, and a spare argument is only more maths. */
const ARGUMENTS = [
  "{abc}{d}",
  "{red}{blue}{abc}",
  "{1em}{2em}{abc}",
  "(",
  "{a}{b}{c}{d}",
  "(){1pt}{0}{a}{b}",
  "|a|",
  "{65}",
];
/** Commands that stand only inside or after something else. */
const IN_CONTEXT = [
  String.raw`\left( ${TALL} \middle| b \right)`,
  String.raw`\global\long\def\twice#1{#1#1} \newcommand{\one}{1} \twice\one \char65 \bgroup a \egroup`,
  String.raw`\htmlData{a=b}{c}`,
  String.raw`a \above{2pt} b`,
  String.raw`\sum\limits_a^b \int\nolimits_a^b \oiint_a \oiiint_a`,
  String.raw`\begin{array}{c|c:c} a & b & c \\ \hline d & e & f \\ \hdashline g & h & i \end{array}`,
  String.raw`\begin{CD} A @>a>> B @<b<< C \\ @VcVV @AAdA @| \\ D @= E @. F \end{CD}`,
  String.raw`\sqrt{${TALL}} \sqrt[3]{x} \widehat{abcdefg} \widetilde{abcdefg} \vec{v} \vec{F}_1`,
];

function isReadable(tex: string): boolean {
  try {
    markupOf(tex);
    return true;
  } catch {
    return false;
  }
}

/** A formula for each function, macro, environment and delimiter in KaTeX's source, and the names that got none. */
export function constructs(): { formulas: string[]; unused: string[] } {
  const functions = found(COMMAND, readAll("functions").replace(/^\s*(\/\/|\*).*/gm, ""));
  const macros = found(/^defineMacro\("\\(\\[a-zA-Z]+)"/gm, read("macros.ts"));
  // These three write to the console, and draw nothing.
  const commands = [...new Set([...functions, ...macros])].filter(
    (name) => !/^\\(show|message|errmessage)$/.test(name),
  );
  const environments = found(/names: \[([^\]]+)\]/g, readAll("environments")).flatMap((names) =>
    found(/"([a-zA-Z]+\*?)"/g, names),
  );
  const delimiters = [...functions, "(", ")", "[", "]", "\\{", "\\}", "|", "\\|", "/", "<", ">"];

  const usesOf = (name: string) => [...ARGUMENTS.map((given) => name + given), `\\text{${name}{a}}`];
  const bodiesOf = (name: string) =>
    ["a & b \\\\ c & d", "{cc} a & b \\\\ c & d", "{1} a & b \\\\ c & d", "{c} a \\\\ b", "a", "A @>>> B"].map(
      (body) => `\\begin{${name}}${body.startsWith("{") ? "" : " "}${body}\\end{${name}}`,
    );
  const tries = [
    ...commands.map((name) => ({ name, formula: usesOf(name).find(isReadable) })),
    ...environments.map((name) => ({ name, formula: bodiesOf(name).find(isReadable) })),
  ];
  const stretched = delimiters.map((name) => `\\left${name} ${TALL} \\right.`).filter(isReadable);
  const isInContext = (name: string) => IN_CONTEXT.some((tex) => tex.includes(name));
  return {
    formulas: [...tries.flatMap(({ formula }) => formula ?? []), ...stretched, ...IN_CONTEXT],
    unused: tries.filter(({ name, formula }) => !formula && !isInContext(name)).map(({ name }) => name),
  };
}
