import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import type { Plugin, Rolldown } from "vite";
import { catalogueFile, ENGLISH, isTranslated, readCatalogue, translations } from "./catalogues.ts";
import { expandMacros, USES_MACROS } from "./macros.ts";

const LIST = "virtual:catalogues";
const ONE = `${LIST}/messages-`;

/** The language whose messages this file of the build holds, if it holds any. */
export const languageOf = (file: Rolldown.OutputChunk | Rolldown.OutputAsset) =>
  file.type === "chunk" ? file.facadeModuleId?.split(ONE)[1] : undefined;

/** What has no translation yet is in English. */
function compiled(language: string): string {
  const english = readCatalogue(ENGLISH, "web").items;
  const translated = readCatalogue(language, "web").items.filter((entry) => isTranslated(entry) && !entry.obsolete);
  const messages = [...english, ...translated].map(({ msgid, msgctxt, msgstr }) => [
    generateMessageId(msgid, msgctxt ?? ""),
    compileMessageOrThrow(msgstr[0] || msgid),
  ]);
  return `export default JSON.parse(${JSON.stringify(JSON.stringify(Object.fromEntries(messages)))});`;
}

/** Takes the English out of the source, and makes each language's messages a file of its own. */
export const messages: Plugin = {
  name: "messages",
  enforce: "pre",
  resolveId: { filter: { id: /^virtual:catalogues/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /virtual:catalogues/ },
    handler(id) {
      const language = id.split(ONE)[1];
      if (language) {
        this.addWatchFile(catalogueFile(language, "web"));
        return compiled(language);
      }
      const loaders = [ENGLISH, ...translations()].map(
        (language) => `"${language}": () => import("${ONE}${language}")`,
      );
      return `export const CATALOGUES = { ${loaders.join(", ")} };`;
    },
  },
  transform: {
    filter: { id: /\/src\/.*\.tsx?$/, code: USES_MACROS },
    handler: async (source, id) => ({ code: await expandMacros(source, id), map: null }),
  },
};
