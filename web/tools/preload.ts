import type { Plugin } from "vite";

/** The app is imported only once its messages have come. This has the browser fetch it meanwhile. */
export function preload(page: string, module: string): Plugin {
  return {
    name: "preload",
    transformIndexHtml(_, { path, bundle = {} }) {
      const app = Object.values(bundle).find(
        (file) => file.type === "chunk" && file.moduleIds.some((id) => id.endsWith(module)),
      );
      if (path !== page || app?.type !== "chunk") return;
      return [app.fileName, ...app.imports].map((name) => ({
        tag: "link",
        attrs: { rel: "modulepreload", crossorigin: true, href: `/${name}` },
        injectTo: "head",
      }));
    },
  };
}
