/** Finds the messages in the source. */

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import extractor, { type ExtractedMessage } from "@lingui/babel-plugin-extract-messages";
import { type Domain, ROOT } from "./catalogues.ts";
import { expandMacros, USES_MACROS } from "./macros.ts";

export interface Message {
  text: string;
  /** The server's plurals are gettext's. The web app's stand inside `text`. */
  plural?: string;
  context?: string;
  comment?: string;
  file: string;
}

const FOLDERS: Record<Domain, string[]> = {
  web: ["web/src"],
  server: ["crates/core/src", "crates/formats/src", "crates/api/src", "crates/server/src"],
};

export const sourcesOf = (domain: Domain) =>
  FOLDERS[domain]
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map(
        (path) => `${folder}/${path.replaceAll(sep, "/")}`,
      ),
    )
    .filter((path) => /\.(tsx?|rs)$/.test(path) && !/\.test\.|[/_]tests(\.rs$|\/)/.test(path))
    .sort();

async function inTypeScript(source: string, file: string): Promise<Message[]> {
  const found: Message[] = [];
  const onMessageExtracted = ({ message, context, comment }: ExtractedMessage) =>
    found.push({ text: message ?? "", context, comment, file });
  if (USES_MACROS.test(source)) await expandMacros(source, join(ROOT, file), [extractor, { onMessageExtracted }]);
  return found;
}

const LITERAL = String.raw`"((?:[^"\\]|\\[\s\S])*)"`;
const CALL = new RegExp(String.raw`\bt!\(\s*${LITERAL}|\bplural!\([^"]*${LITERAL}\s*,\s*${LITERAL}`, "g");
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

const unescaped = (literal: string) =>
  literal.replace(/\\(?:\n\s*|u\{(\w+)\}|(.))/g, (_, code?: string, character = "") =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPES[character] ?? character),
  );

export function inRust(source: string, file: string): Message[] {
  const code = source.replace(/^#\[cfg\(test\)\]\nmod tests \{[\s\S]*/m, "").replace(/^\s*\/\/.*/gm, "");
  return [...code.matchAll(CALL)].map(([, text, one = "", many]) => ({
    text: unescaped(text ?? one),
    plural: many && unescaped(many),
    file,
  }));
}

export async function messagesIn(file: string): Promise<Message[]> {
  const source = readFileSync(join(ROOT, file), "utf8");
  return file.endsWith(".rs") ? inRust(source, file) : inTypeScript(source, file);
}
