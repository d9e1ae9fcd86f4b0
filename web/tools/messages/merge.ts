import PO from "pofile";
import type { Entry } from "./catalogues.ts";
import type { Message } from "./extract.ts";

const keyOf = (text: string, context?: string) => `${context ?? ""}\u0004${text}`;

/** The catalogue with just these messages, in their order, and with what its translators wrote for them. */
export function merged(catalogue: PO, messages: Message[]): PO {
  const known = new Map(catalogue.items.map((entry) => [keyOf(entry.msgid, entry.msgctxt), entry]));
  const usesByKey = new Map<string, Message[]>();
  for (const message of messages) {
    const key = keyOf(message.text, message.context);
    usesByKey.set(key, [...(usesByKey.get(key) ?? []), message]);
  }
  const entries = [...usesByKey].map(([key, uses]): Entry => {
    const { msgstr = [], comments = [], flags = {} } = known.get(key) ?? {};
    return Object.assign(new PO.Item(), {
      msgid: uses[0]?.text,
      msgid_plural: uses.find(({ plural }) => plural)?.plural,
      msgctxt: uses[0]?.context,
      references: [...new Set(uses.map(({ file }) => file))],
      extractedComments: [...new Set(uses.flatMap(({ comment }) => comment ?? []))],
      msgstr,
      comments,
      flags,
    });
  });
  return Object.assign(new PO(), catalogue, { items: entries });
}
