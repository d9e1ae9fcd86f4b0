import type { Schemas } from "../../platform/api/client.ts";
import type { TextFormat } from "../../platform/text/RichText.tsx";
import { toMarkdown } from "../../platform/text/toMarkdown.ts";
import { kindOf, type Prompted, type QuestionType } from "../questions/registry.ts";

export type Question = Schemas["QuestionDetail"];

/** What a version or a draft holds. */
export interface Writing {
  type: QuestionType;
  config: Prompted;
  format: TextFormat;
  explanation: string;
}

/** All that the editor's fields hold. */
export interface Work extends Writing {
  name: string;
  categoryId: number | null;
  tags: string[];
}

export const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** A revision also rises by what leaves the question as it was, such as a visit to the trash. */
export const differInRevisionAlone = (one: Question, other: Question) =>
  isSame({ ...one, revision: 0, warnings: [] }, { ...other, revision: 0, warnings: [] });

export function emptyWriting(type: QuestionType, format: TextFormat): Writing {
  return { type, format, config: kindOf(type).emptyConfig, explanation: "" };
}

/** A script may save anything as a draft. What the fields cannot hold is shown as text, so that it is not lost. */
function editable(type: QuestionType, stored: unknown): Prompted {
  const { emptyConfig, mapTexts } = kindOf(type);
  const config = { ...emptyConfig, ...(stored as object) };
  try {
    mapTexts(config, (text) => text.trim());
    return config;
  } catch {
    return { ...emptyConfig, prompt: JSON.stringify(stored, null, 2) };
  }
}

export function writingOf({ type, config, format, explanation }: Schemas["Draft"] | Schemas["Content"]): Writing {
  return { type, config: editable(type, config), format, explanation: explanation ?? "" };
}

export function workOf({ draft, published, name, categoryId, tags }: Question): Work {
  const content = draft ?? published;
  return { ...(content ? writingOf(content) : emptyWriting("mcq", "plain")), name: name ?? "", categoryId, tags };
}

export function draftOf({ type, config, format, explanation }: Writing) {
  return { type, config: kindOf(type).tidy(config), format, explanation: explanation || null };
}

export const editOf = (work: Work) => ({
  ...draftOf(work),
  name: work.name || null,
  categoryId: work.categoryId,
  tags: work.tags,
});

export const isEmpty = (writing: Writing) =>
  isSame(draftOf(writing), draftOf(emptyWriting(writing.type, writing.format)));

/** Every text goes on showing what it showed. */
export function inMarkdown({ type, config, format, explanation }: Writing): Partial<Writing> {
  if (format === "markdown") return {};
  return {
    format: "markdown",
    config: kindOf(type).mapTexts(config, toMarkdown),
    explanation: toMarkdown(explanation),
  };
}

/** My text, with the other editor's name, category and tags wherever I left those as they were. */
export function merged(before: Work, mine: Work, theirs: Work): Work {
  const added = mine.tags.filter((tag) => !before.tags.includes(tag));
  const kept = theirs.tags.filter((tag) => mine.tags.includes(tag) || !before.tags.includes(tag));
  const categoryId = mine.categoryId === before.categoryId ? theirs.categoryId : mine.categoryId;
  const name = mine.name === before.name ? theirs.name : mine.name;
  return { ...mine, name, categoryId, tags: [...new Set([...kept, ...added])] };
}
