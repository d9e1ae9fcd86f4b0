import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPictures } from "./pictures.ts";
import { addressOf, renderNavigation, renderPage } from "./render.ts";

const DOCS = join(import.meta.dirname, "../../../docs");
const pictures = readPictures(DOCS);
const readManual = () =>
  readdirSync(DOCS)
    .filter((file) => file.endsWith(".md"))
    .map((file) => renderPage(file.slice(0, -3), readFileSync(join(DOCS, file), "utf8"), pictures));

test("raw HTML shows as text", () => {
  const { title, content } = renderPage("x", "# A <b>\n\n<script>alert(1)</script>\n\nSee <img src=x onerror=y>.");
  expect(title + content).not.toMatch(/<(b|script|img)\b/);
  expect(content).toContain("&lt;script&gt;");
});

test("headings get anchors, each its own", () => {
  const { sections } = renderPage("x", "# X\n\n## The `quiz` command?\n\n## Limits\n\n## Limits");
  expect(sections.map(({ id }) => id)).toEqual(["the-quiz-command", "limits", "limits-1"]);
});

test("a link to a page becomes its address, and other links stay", () => {
  const { content } = renderPage("x", "[a](server.md#backups) [b](index.md) [c](https://example.org/a.md)");
  expect(content.match(/(?<=href=")[^"]+/g)).toEqual(["/docs/server#backups", "/docs/", "https://example.org/a.md"]);
});

test("the navigation follows the index's table, and unfolds only the current page's group", () => {
  const rows = ["Page", "---", "**One**", "[c](c.md)", "[a](a.md)", "**Two**", "[b](b.md)"].map(
    (cell) => `| ${cell} |`,
  );
  const index = renderPage("index", `See [b](b.md).\n\n${rows.join("\n")}`);
  const current = renderPage("b", "");
  const navigation = renderNavigation([renderPage("a", ""), current, renderPage("c", ""), index], current);
  expect(navigation.match(/(?<=href=")[^"]+/g)).toEqual(["/docs/", "/docs/c", "/docs/a", "/docs/b"]);
  expect(navigation.match(/<details.*?<\/summary>/g)).toEqual([
    "<details><summary>One</summary>",
    "<details open><summary>Two</summary>",
  ]);
});

test("the index lists every other page once", () => {
  const pages = readManual();
  const listed = pages.find(({ name }) => name === "index")?.groups.flatMap(({ names }) => names) ?? [];
  expect(["index", ...listed].sort()).toEqual(pages.map(({ name }) => name).sort());
});

test("every link within the manual leads to a page and a heading that exist", () => {
  const pages = readManual();
  const targets = pages.flatMap(({ name, content }) => [
    addressOf(name),
    ...(content.match(/(?<= id=")[^"]+/g) ?? []).map((id) => `${addressOf(name)}#${id}`),
  ]);
  const links = pages.flatMap(({ name, content }) =>
    (content.match(/(?<=<a href=")(?!https?:)[^"]+/g) ?? []).map((to) =>
      to.startsWith("#") ? addressOf(name) + to : to,
    ),
  );
  expect(links.filter((link) => !targets.includes(link))).toEqual([]);
});

test("a picture gets its address and size, and a missing one stops the build", () => {
  const known = new Map([["pictures/a.png", { address: "/assets/manual/a-1.png", width: 30, height: 20 }]]);
  expect(renderPage("x", '![The "Live" tab](pictures/a.png)', known).content).toContain(
    '<img src="/assets/manual/a-1.png" alt="The &#34;Live&#34; tab" width="30" height="20"',
  );
  expect(() => renderPage("x", "![b](pictures/b.png)", known)).toThrow("x.md shows pictures/b.png");
});

test("every picture is shown on a page, and is small, since it is compiled into the program", () => {
  const shown = readManual()
    .map(({ content }) => content)
    .join();
  const faulty = [...pictures].filter(([, { address, bytes }]) => !shown.includes(address) || bytes.length > 40_000);
  expect(faulty.map(([path]) => path)).toEqual([]);
});
