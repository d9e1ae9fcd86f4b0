/** What can be wrong with a message or its translation. */

import { type CompiledMessage, compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import type { Domain } from "./catalogues.ts";

function icuValues(tokens: CompiledMessage | string): string[] {
  return [tokens].flat().flatMap((token) => {
    if (typeof token === "string") return token.match(/<\/?\d+\/?>/g) ?? [];
    const [name, , cases] = token;
    const branches = typeof cases === "object" && cases ? Object.values(cases) : [];
    return [`{${name}}`, ...branches.flatMap((branch) => (typeof branch === "object" ? icuValues(branch) : []))];
  });
}

const rustValues = (text: string) => text.replace(/\{\{/g, "").match(/\{\w*\}/g) ?? [];

/** The names of the values and the tags in all the forms of a message. */
export function valuesOf(domain: Domain, forms: string[]): string[] {
  const values = forms.flatMap((form) =>
    domain === "web" ? icuValues(compileMessageOrThrow(form)) : rustValues(form),
  );
  return [...new Set(values)].sort();
}

/** A translator cannot tell what `{0}` stands for. */
export const hasUnnamedValue = (domain: Domain, forms: string[]) =>
  valuesOf(domain, forms).some((value) => /^\{\d*\}$/.test(value));

export function hasOtherValues(domain: Domain, english: string[], translated: string[]): boolean {
  // One language may spell out a count where another does not.
  const isNeeded = (value: string) => domain === "web" || english.length === 1 || value !== "{count}";
  const [wanted, given] = [english, translated].map((forms) => valuesOf(domain, forms).filter(isNeeded).join());
  return wanted !== given;
}
