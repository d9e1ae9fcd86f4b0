import { Marked, Renderer, type Tokens } from "marked";

export interface Page {
  /** The file's name without `.md`. */
  name: string;
  /** HTML, as is `content`. */
  title: string;
  content: string;
  sections: { id: string; title: string }[];
  /** The pages that this one links to, in order. */
  links: string[];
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

/** `pictures` goes by the path that a page writes, such as `pictures/teacher-live.png`. */
export function renderPage(name: string, markdown: string, pictures = new Map<string, Picture>()): Page {
  const page: Page = { name, title: name, content: "", sections: [], links: [] };
  const uses = new Map([["content", 1]]);
  const uniqueId = (id: string) => {
    const earlier = uses.get(id) ?? 0;
    uses.set(id, earlier + 1);
    return earlier ? `${id}-${earlier}` : id;
  };

  const marked = new Marked({
    walkTokens(token) {
      const [, target, fragment = ""] = (token.type === "link" && PAGE_LINK.exec(token.href)) || [];
      if (!target) return;
      page.links.push(target);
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

/** The index first, then the pages in the order that it lists them, then any that it leaves out. */
export function inReadingOrder(pages: Page[]): Page[] {
  const links = pages.find((page) => page.name === "index")?.links ?? [];
  // The list of pages closes the index, so a page's last mention is its place there.
  const rank = ({ name }: Page) => (name === "index" ? 0 : links.lastIndexOf(name) + 1 || links.length + 1);
  return pages.toSorted((a, b) => rank(a) - rank(b));
}

export function renderNavigation(pages: Page[], current: Page): string {
  const list = (items: string[]) => (items.length ? `<ul><li>${items.join("</li><li>")}</li></ul>` : "");
  const sections = list(current.sections.map(({ id, title }) => `<a href="#${id}">${title}</a>`));
  return list(
    pages.map((page) =>
      page === current
        ? `<a href="${addressOf(page.name)}" aria-current="page">${page.title}</a>${sections}`
        : `<a href="${addressOf(page.name)}">${page.title}</a>`,
    ),
  );
}
