import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Writes `name.gz` beside each script and style, for the server to send on a slow network with no proxy before it. */
export const gzip: Plugin = {
  name: "gzip",
  async writeBundle({ dir = "" }, bundle) {
    for (const file of Object.values(bundle).filter(({ fileName }) => /^assets\/.*\.(js|css)$/.test(fileName))) {
      const content = file.type === "chunk" ? file.code : file.source;
      await writeFile(join(dir, `${file.fileName}.gz`), gzipSync(content, { level: 9 }));
    }
  },
};
