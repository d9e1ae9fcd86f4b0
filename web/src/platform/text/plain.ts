export interface PlainPart {
  kind: "text" | "span" | "fence";
  /** Where it starts in the whole text. */
  at: number;
  raw: string;
  content: string;
  language?: string;
}

/** A block is set off by its own margins, so it takes the line breaks around it. Left open, it runs to the end. */
const FENCE =
  /(?:^|\r?\n(?:\r?\n)?)[ \t]*(?<fence>`{3,})(?<language>[^`\n]*)\n(?<block>[\s\S]*?)(?:\r?\n[ \t]*\k<fence>`*[ \t]*(?:\r?\n(?:\r?\n)?|$)|$)/g;
const SPAN = /(?<!`)(?<ticks>`+)(?!`)(?<code>.+?)(?<!`)\k<ticks>(?!`)/g;

/** Cuts plain text into its code and the rest. The parts' `raw` texts add up to the whole. */
export function plainParts(text: string): PlainPart[] {
  const parts: PlainPart[] = [];
  let at = 0;
  const add = (kind: PlainPart["kind"], raw: string, content = raw, language?: string) => {
    if (raw) parts.push({ kind, at, raw, content, language });
    at += raw.length;
  };

  while (at < text.length) {
    const [start, rest] = [at, text.slice(at)];
    const [fence] = rest.matchAll(FENCE);
    const prose = rest.slice(0, fence?.index);
    for (const span of prose.matchAll(SPAN)) {
      add("text", text.slice(at, start + span.index));
      add("span", span[0], span.groups?.code);
    }
    add("text", text.slice(at, start + prose.length));
    if (fence) add("fence", fence[0], fence.groups?.block, fence.groups?.language?.trim());
  }
  return parts;
}
