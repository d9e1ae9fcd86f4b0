/** Finds text in the web app's source that reads like words for people, and is no message. */

import ts from "typescript";

/** The chat's card is in English, like the tools. The others' errors reach only the console. */
const IN_ENGLISH = /^web\/src\/(edge\/card\/|platform\/worker\/|platform\/text\/typeset\.ts)/;
const SHOWN_ATTRIBUTE = /^(alt|aria-label|description|hint|label|lead|summary|title)$/;
const SENTENCE = /\b[A-Z][a-z’]+ [a-z’]{2,}|[a-z]{2} [a-z’]{2,}[.?…]/;
const NAMES = /Quizhall|Moodle|Canvas|Anki|Markdown|[A-Z]{2,}|&\w+;/g;
/** A hook that is misused tells the programmer so. */
const OF_A_HOOK = /^use[A-Z]/;
const MESSAGE = /^(t|plural|Trans|Plural)$/;
const SYNTAX = /^(code|kbd|pre)$/;

function isExempt(node: ts.Node): boolean {
  if (ts.isTaggedTemplateExpression(node)) return MESSAGE.test(node.tag.getText());
  if (ts.isCallExpression(node)) return MESSAGE.test(node.expression.getText());
  if (ts.isJsxSelfClosingElement(node)) return MESSAGE.test(node.tagName.getText());
  if (ts.isJsxElement(node)) return [MESSAGE, SYNTAX].some((name) => name.test(node.openingElement.tagName.getText()));
  if (ts.isJsxAttribute(node)) return node.name.getText() === "className";
  return ts.isTypeNode(node);
}

function isWords(node: ts.Node): boolean {
  const hasWord = (text: string) => /\p{L}{2}/u.test(text.replace(NAMES, ""));
  if (ts.isJsxText(node)) return hasWord(node.text);
  if (!ts.isStringLiteral(node) && !ts.isTemplateLiteralToken(node)) return false;
  const isShown = ts.isJsxAttribute(node.parent) && SHOWN_ATTRIBUTE.test(node.parent.name.getText());
  return isShown ? hasWord(node.text) : SENTENCE.test(node.text) && !OF_A_HOOK.test(node.text);
}

export function unmarkedIn(file: string, source: string): string[] {
  const found: string[] = [];
  function visit(node: ts.Node) {
    if (isExempt(node)) return;
    if (isWords(node)) found.push(`${file}: ${node.getText().trim()}`);
    ts.forEachChild(node, visit);
  }
  if (!IN_ENGLISH.test(file)) visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true));
  return found;
}
