import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import PO from "pofile";

export type Entry = InstanceType<typeof PO.Item>;
export type Domain = "web" | "server";

export const ROOT = join(import.meta.dirname, "../../..");
const LOCALES = join(ROOT, "locales");

/** The language of the source. Its catalogues are the templates. */
export const ENGLISH = "en";

export const translations = () =>
  readdirSync(LOCALES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

export const catalogueFile = (language: string, domain: Domain) =>
  language === ENGLISH ? join(LOCALES, `${domain}.pot`) : join(LOCALES, language, `${domain}.po`);

export const readCatalogue = (language: string, domain: Domain) =>
  PO.parse(readFileSync(catalogueFile(language, domain), "utf8"));

/** A fuzzy entry is a guess of a translator's tool. */
export const isTranslated = ({ msgstr, flags }: Entry) => msgstr.length > 0 && msgstr.every(Boolean) && !flags.fuzzy;
