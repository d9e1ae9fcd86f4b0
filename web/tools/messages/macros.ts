import { join } from "node:path";
import { type PluginItem, transformAsync } from "@babel/core";
import macros from "@lingui/babel-plugin-lingui-macro";
import { makeConfig } from "@lingui/conf";

const RUNTIME = join(import.meta.dirname, "../../src/platform/language/messages.tsx");

const linguiConfig = makeConfig({
  locales: ["en"],
  runtimeConfigModule: { i18n: [RUNTIME, "i18n"], Trans: [RUNTIME, "Trans"] },
});

export const USES_MACROS = /from "@lingui\/\w+\/macro"/;

/** Turns Lingui's macros into calls, and leaves the types and the JSX to Vite. An `extractor` sees each message. */
export async function expandMacros(source: string, filename: string, extractor?: PluginItem): Promise<string> {
  const result = await transformAsync(source, {
    filename,
    babelrc: false,
    configFile: false,
    retainLines: true,
    parserOpts: { plugins: filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
    plugins: [[macros, { linguiConfig, extract: Boolean(extractor) }], ...(extractor ? [extractor] : [])],
  });
  return result?.code ?? source;
}
