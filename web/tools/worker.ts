import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "vite";
import { PICTURES_FOLDER } from "./manual/pictures.ts";
import { languageOf } from "./messages/plugin.ts";

/**
 * Builds the service worker as `worker.js`, with the list of the app's files inside. So each release changes its bytes,
 * which is how a browser learns of one.
 */
export function worker(entry: string, publicFolder: string): Plugin {
  return {
    name: "worker",
    enforce: "post",
    async generateBundle(_, bundle) {
      const page = bundle["index.html"];
      const start = Object.values(bundle).find(
        (file) => file.type === "chunk" && file.isEntry && file.name === "index",
      );
      if (page?.type !== "asset" || !start) return this.error("index.html is not among the inputs.");
      // Every student's browser fetches these files, and the app needs none of the manual's pictures.
      const assets = Object.keys(bundle).filter(
        (name) => name.startsWith("assets/") && !name.startsWith(PICTURES_FOLDER),
      );
      const others = readdirSync(publicFolder);
      const catalogues = Object.values(bundle).filter(languageOf);
      const messages = Object.fromEntries(catalogues.map((file) => [languageOf(file), `/${file.fileName}`]));
      const all = [...assets, ...others].sort().map((name) => `/${name}`);
      const files = all.filter((path) => !Object.values(messages).includes(path));

      // An asset's name holds a hash of its content already.
      const hash = createHash("sha256").update(all.join()).update(page.source);
      for (const name of others.sort()) hash.update(readFileSync(join(publicFolder, name)));
      const release = { id: hash.digest("hex").slice(0, 16), script: start.fileName, files, messages };

      const built = await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        define: { RELEASE: JSON.stringify(release), "process.env.NODE_ENV": '"production"' },
        build: { write: false, lib: { entry, name: "worker", formats: ["iife"] } },
      });
      const parts = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
      const source = parts.map((part) => (part.type === "chunk" ? part.code : "")).join("");
      this.emitFile({ type: "asset", fileName: "worker.js", source });
    },
  };
}
