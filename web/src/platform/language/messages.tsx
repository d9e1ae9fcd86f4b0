/** What Lingui's `t`, `plural` and `Trans` are compiled to call. Left to itself, Lingui would alter users' text in a value. */

import { type MessageDescriptor, type Messages, setupI18n } from "@lingui/core";
import { TransNoContext, type TransProps } from "@lingui/react/server";
import { isolated } from "./format.ts";
import { language, locale } from "./locale.ts";

const lingui = setupI18n({ locale: language, locales: [locale], messages: { [language]: {} } });

export const takeMessages = (messages: Messages) => lingui.load(language, messages);

/** Lingui would read `\x41` as "A". This character is reserved for a program's inner use. */
const BACKSLASH = "\uFDD0";

function eachText(values: Record<string, unknown> | undefined, change: (text: string) => unknown) {
  const entries = Object.entries(values ?? {});
  return Object.fromEntries(entries.map(([name, value]) => [name, typeof value === "string" ? change(value) : value]));
}

export const i18n = {
  _(message: MessageDescriptor): string {
    const values = eachText(message.values, (text) => isolated(text).replaceAll("\\", BACKSLASH));
    return lingui._({ ...message, values }).replaceAll(BACKSLASH, "\\");
  },
};

export function Trans(props: TransProps) {
  // Lingui looks for tags in a text, but not in an element.
  const values = eachText(props.values, (text) => <>{isolated(text)}</>);
  return <TransNoContext {...props} values={values} lingui={{ i18n: lingui }} />;
}
