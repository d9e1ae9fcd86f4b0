import type { Plugin } from "vite";

/** KaTeX offers each font in three formats. Every browser reads the first, so the program need not carry the others. */
export const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: {
    filter: { id: /katex\.min\.css/ },
    handler: (css) => css.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""),
  },
};
