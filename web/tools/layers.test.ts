import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const SOURCE = join(import.meta.dirname, "../src");

/** Lowest first. A layer may import only those on earlier lines, so two that share a line stay apart. */
const LAYERS = [["platform"], ["identity"], ["bank"], ["learning", "teaching"], ["edge"], ["app"], ["main.ts"]];

/** Both are paths under `src`. */
interface Import {
  from: string;
  to: string;
}

const layerOf = (path: string) => path.split("/")[0] ?? "";
const rankOf = (path: string) => LAYERS.findIndex((names) => names.includes(layerOf(path)));

/** The folder directly under a layer. Files that lie in the layer itself count as one more. */
const featureOf = (path: string) => posix.dirname(path).split("/").slice(0, 2).join("/");

const describe = ({ from, to }: Import) => `${from} imports ${to}`;

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0];
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  return undefined;
}

function scriptSpecifiers(path: string, text: string): string[] {
  const found: string[] = [];
  function visit(node: ts.Node) {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) found.push(specifier.text);
    else if (specifier) throw new Error(`${path} computes the path of an import, so its layer cannot be checked.`);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return found;
}

const styleSpecifiers = (text: string) => text.match(/(?<=@import\s+(?:url\(["']?|["']))[^"')]+/g) ?? [];

function importsOf(from: string, text: string): Import[] {
  const specifiers = from.endsWith(".css") ? styleSpecifiers(text) : scriptSpecifiers(from, text);
  return specifiers.flatMap((specifier) => {
    if (specifier.startsWith("/src/")) return { from, to: posix.relative("/src", specifier) };
    return specifier.startsWith(".") ? { from, to: posix.join(posix.dirname(from), specifier) } : [];
  });
}

function againstTheLayers(imports: Import[]): string[] {
  return imports.filter(({ from, to }) => layerOf(from) !== layerOf(to) && rankOf(to) >= rankOf(from)).map(describe);
}

/** The imports that make up one circle of feature folders, or none if there is no circle. */
function circleIn(imports: Import[]): string[] {
  const crossing = imports.filter(({ from, to }) => featureOf(from) !== featureOf(to));
  const cleared = new Set<string>();
  function follow(feature: string, trail: Import[]): Import[] | undefined {
    const start = trail.findIndex(({ from }) => featureOf(from) === feature);
    if (start >= 0) return trail.slice(start);
    if (cleared.has(feature)) return undefined;
    for (const next of crossing.filter(({ from }) => featureOf(from) === feature)) {
      const circle = follow(featureOf(next.to), [...trail, next]);
      if (circle) return circle;
    }
    cleared.add(feature);
    return undefined;
  }
  for (const { from } of crossing) {
    const circle = follow(featureOf(from), []);
    if (circle) return circle.map(describe);
  }
  return [];
}

const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((path) => /\.([jt]sx?|css)$/.test(path));
const imports = files.flatMap((path) => importsOf(path, readFileSync(join(SOURCE, path), "utf8")));

test("every file is in a layer, and every layer has files", () => {
  expect(new Set(files.map(layerOf))).toEqual(new Set(LAYERS.flat()));
});

test("no import goes up a layer, or between learning and teaching", () => {
  expect(againstTheLayers(imports)).toEqual([]);
});

test("no feature folders import each other in a circle", () => {
  expect(circleIn(imports)).toEqual([]);
});

test.each([
  ["bank/a/x.ts", 'import type { Y } from "../../edge/b/y.ts";'],
  ["bank/a/x.ts", 'export { y } from "/src/edge/b/y.ts";'],
  ["bank/a/x.ts", 'type Y = import("../../edge/b/y.ts").Y;'],
  ["bank/a/x.css", '@import "../../edge/b/y.css";'],
  ["bank/a/x.css", "@import url(../../edge/b/y.css);"],
  ["learning/a/x.tsx", 'import "../../teaching/b/y.css";'],
  ["teaching/a/x.tsx", 'const Y = lazy(() => import("../../learning/b/y.tsx"));'],
])("%s may not say %s", (path, text) => {
  expect(againstTheLayers(importsOf(path, text))).toHaveLength(1);
});

test("a circle is found through other folders and their subfolders", () => {
  const circle = [
    { from: "bank/a/x.ts", to: "bank/b/x.ts" },
    { from: "bank/b/inner/y.ts", to: "bank/c/x.ts" },
    { from: "bank/c/y.ts", to: "bank/a/y.ts" },
  ];
  expect(circleIn([{ from: "edge/d/x.ts", to: "bank/a/x.ts" }, ...circle])).toEqual(circle.map(describe));
  expect(circleIn(circle.slice(1))).toEqual([]);
});
