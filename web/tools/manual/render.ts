import { Marked, Renderer, type Tokens } from "marked";

export interface Page {
  /** The file's name without `.md`. */
  name: string;
  /** HTML, as is `content`. */
  title: string;
  content: string;
  sections: { id: string; title: string }[];
  /** In a table of pages, a row in bold starts a group, and each row after it names a page. */
  groups: { title: string; names: string[] }[];
}

export interface Picture {
  address: string;
  width: number;
  height: number;
}

const PAGE_LINK = /^([\w-]+)\.md(#.*)?$/;

export const addressOf = (name: string) => (name === "index" ? "/docs/" : `/docs/${name}`);

const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** GitHub's rule, so that a link to a heading works there and here. */
const slug = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

function groupsIn({ rows }: Tokens.Table): Page["groups"] {
  const groups: Page["groups"] = [];
  for (const [cell] of rows) {
    const first = cell?.tokens[0];
    const name = first?.type === "link" && PAGE_LINK.exec(first.href)?.[1];
    if (first?.type === "strong") groups.push({ title: escapeHtml(first.text), names: [] });
    else if (name) groups.at(-1)?.names.push(name);
  }
  return groups;
}

/** `pictures` goes by the path that a page writes, such as `pictures/teacher-live.png`. */
export function renderPage(name: string, markdown: string, pictures = new Map<string, Picture>()): Page {
  const page: Page = { name, title: name, content: "", sections: [], groups: [] };
  const uses = new Map([["content", 1]]);
  const uniqueId = (id: string) => {
    const earlier = uses.get(id) ?? 0;
    uses.set(id, earlier + 1);
    return earlier ? `${id}-${earlier}` : id;
  };

  const marked = new Marked({
    walkTokens(token) {
      if (token.type === "table") page.groups.push(...groupsIn(token as Tokens.Table));
      const [, target, fragment = ""] = (token.type === "link" && PAGE_LINK.exec(token.href)) || [];
      if (!target) return;
      (token as Tokens.Link).href = addressOf(target) + fragment;
    },
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      heading({ depth, text, tokens }) {
        const title = this.parser.parseInline(tokens);
        const id = uniqueId(slug(text));
        if (depth === 1) page.title = escapeHtml(text.replaceAll("`", ""));
        if (depth === 2) page.sections.push({ id, title });
        return `<h${depth} id="${id}"><a class="anchor" href="#${id}">${title}</a></h${depth}>\n`;
      },
      image({ href, text }) {
        const picture = pictures.get(href);
        if (!picture) throw new Error(`${name}.md shows ${href}, which is not among the manual's pictures.`);
        // With its size known, a picture that loads late does not move the heading that a link led to.
        const { address, width, height } = picture;
        return `<img src="${address}" alt="${escapeHtml(text)}" width="${width}" height="${height}" loading="lazy">`;
      },
      // What scrolls sideways must take the focus, or a keyboard cannot scroll it.
      code: ({ text }) => `<pre tabindex="0"><code>${escapeHtml(text)}</code></pre>\n`,
      table(token) {
        return `<div class="scrolls" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>\n`;
      },
      tablecell(cell) {
        return cell.header && cell.text === "" ? "<td></td>" : false;
      },
    },
  });
  page.content = marked.parse(markdown, { async: false });
  return page;
}

const list = (items: string[]) => (items.length ? `<ul><li>${items.join("</li><li>")}</li></ul>` : "");

/** The index, then its groups of pages. Only the current page's group is unfolded. */
export function renderNavigation(pages: Page[], current: Page): string {
  const sections = list(current.sections.map(({ id, title }) => `<a href="#${id}">${title}</a>`));
  const entry = (page: Page) =>
    page === current
      ? `<a href="${addressOf(page.name)}" aria-current="page">${page.title}</a>${sections}`
      : `<a href="${addressOf(page.name)}">${page.title}</a>`;
  const entries = (names: string[]) =>
    list(names.flatMap((name) => pages.filter((page) => page.name === name)).map(entry));

  const groups = pages.find(({ name }) => name === "index")?.groups ?? [];
  const folded = groups.map(
    ({ title, names }) =>
      `<details${names.includes(current.name) ? " open" : ""}><summary>${title}</summary>${entries(names)}</details>`,
  );
  return entries(["index"]) + folded.join("");
}
