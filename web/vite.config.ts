import { join } from "node:path";
import { defineConfig } from "vite";
import { card } from "./tools/card.ts";
import { gzip } from "./tools/gzip.ts";
import { MANUAL_TEMPLATE, manual } from "./tools/manual/plugin.ts";
import { messages } from "./tools/messages/plugin.ts";
import { preload } from "./tools/preload.ts";
import { woff2Only } from "./tools/woff2-only.ts";
import { worker } from "./tools/worker.ts";

/** Where `npm run dev` finds a running `quiz serve`. */
const server = process.env.QUIZ_URL ?? "http://127.0.0.1:8080";

/** Lightning CSS's flag for rewriting `:dir()` as `:lang()`, which knows nothing of the way that a user's text runs. */
const DIR_SELECTOR = 4;

export default defineConfig({
  plugins: [
    messages,
    preload("/index.html", "/src/app/start.tsx"),
    manual(join(import.meta.dirname, "../docs")),
    card(join(import.meta.dirname, "src/edge/card/main.ts")),
    woff2Only,
    gzip,
    worker(join(import.meta.dirname, "src/platform/worker/main.ts"), join(import.meta.dirname, "public")),
  ],
  css: { lightningcss: { exclude: DIR_SELECTOR } },
  build: {
    // The content security policy allows no font or script from a `data:` address.
    assetsInlineLimit: 0,
    cssCodeSplit: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: "index.html", manual: MANUAL_TEMPLATE, lti: "src/edge/lti/page.html" },
      // Libraries say "use client" for server rendering, which this app does not do.
      onwarn: (warning, warn) => warning.code !== "MODULE_LEVEL_DIRECTIVE" && warn(warning),
    },
  },
  server: {
    proxy: {
      "^/(app/api/|api/|docs/|assets/|openapi\\.json)": {
        target: server,
        changeOrigin: true,
        headers: { origin: server },
      },
    },
  },
});
