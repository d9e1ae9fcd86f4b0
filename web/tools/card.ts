import { build, type Plugin } from "vite";

/** Either sequence would end or derail a script that stands in a page, and an escape means the same to JavaScript. */
const inlined = (script: string) => script.replace(/<(?=\/script|!--)/gi, "\\x3C");

/** The card has no catalogue, and a message in it would throw only once it is shown. */
const withoutMessages: Plugin = {
  name: "without-messages",
  enforce: "pre",
  resolveId(source, importer) {
    if (/^@lingui\/|\/language\//.test(source))
      this.error(`The card is English, so ${importer} may not import ${source}.`);
  },
};

/** Builds the MCP Apps card as `card.html`. A host shows it with no access to any server, so it holds all it needs. */
export function card(entry: string): Plugin {
  return {
    name: "card",
    async generateBundle() {
      const built = await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        plugins: [withoutMessages],
        build: {
          write: false,
          // For older browsers `light-dark()` is rewritten to follow the device, and no longer the host.
          cssTarget: "chrome123",
          lib: { entry, name: "card", formats: ["iife"], cssFileName: "card" },
        },
      });
      const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
      const script = files.map((file) => (file.type === "chunk" ? file.code : "")).join("");
      const style = files.map((file) => (file.type === "asset" ? file.source : "")).join("");
      const source = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Quizhall practice</title>
<style>${style}</style>
</head>
<body><main></main><script>${inlined(script)}</script></body>
</html>`;
      this.emitFile({ type: "asset", fileName: "card.html", source });
    },
  };
}
