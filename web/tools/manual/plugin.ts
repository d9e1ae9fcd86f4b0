import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plugin } from "vite";
import { readPictures } from "./pictures.ts";
import { renderNavigation, renderPage } from "./render.ts";

export const MANUAL_TEMPLATE = "manual.html";

/** Turns each `NAME.md` of a folder into `docs/NAME.html`, once Vite has linked the template to its styles. */
export function manual(folder: string): Plugin {
  return {
    name: "manual",
    enforce: "post",
    generateBundle(_, bundle) {
      const template = bundle[MANUAL_TEMPLATE];
      if (template?.type !== "asset") return this.error(`${MANUAL_TEMPLATE} is not among the inputs.`);
      const html = String(template.source);
      delete bundle[MANUAL_TEMPLATE];

      const pictures = readPictures(folder);
      for (const { address, bytes } of pictures.values()) {
        this.emitFile({ type: "asset", fileName: address.slice(1), source: bytes });
      }
      const pages = readdirSync(folder)
        .filter((file) => file.endsWith(".md"))
        .map((file) => renderPage(basename(file, ".md"), readFileSync(join(folder, file), "utf8"), pictures));
      for (const page of pages) {
        const slots = { title: page.title, navigation: renderNavigation(pages, page), content: page.content };
        const source = html.replace(/%(title|navigation|content)%/g, (_, slot: keyof typeof slots) => slots[slot]);
        this.emitFile({ type: "asset", fileName: `docs/${page.name}.html`, source });
      }
    },
  };
}
