import { t } from "@lingui/core/macro";
import type { ComponentProps } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import { wordsOf } from "../../../platform/text/lexer.ts";
import type { TextFormat } from "../../../platform/text/RichText.tsx";
import { each, letter } from "./lists.ts";
import { Text, useFormat } from "./Text.tsx";

type Choices = Schemas["ShownChoice"][];

/** About what a phone shows of a dropdown. */
const LONGEST_OPTION = 40;

/** An option holds one line of words. Choices that are more than that are listed in full, and picked by letter. */
function needLetters(choices: Choices, format: TextFormat): boolean {
  const words = choices.map(({ text }) => wordsOf(text, format));
  const isMoreThanWords = (text: string) =>
    text.trim().includes("\n") || (format === "markdown" && /!\[|\$|\]\(ruby:/.test(text));
  return (
    new Set(words).size < new Set(choices.map(({ text }) => text)).size ||
    words.some(({ length }) => length > LONGEST_OPTION) ||
    choices.some(({ text }) => isMoreThanWords(text))
  );
}

interface DropdownProps extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  choices: Choices;
  value: number | null;
  onChange(position: number | null): void;
}

export function Dropdown({ choices, value, onChange, ...select }: DropdownProps) {
  const format = useFormat();
  const hasLetters = needLetters(choices, format);
  return (
    <select
      className="control"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value === "" ? null : Number(target.value))}
      {...select}
    >
      <option value="">{t`Choose…`}</option>
      {each(choices, ({ text }, position) => (
        <option value={position} dir="auto">
          {hasLetters && `${letter(position)}. `}
          {wordsOf(text, format)}
        </option>
      ))}
    </select>
  );
}

/** Shows in full the choices that a dropdown cannot. */
export function DropdownLegend({ caption, choices }: { caption: string; choices: Choices }) {
  if (!needLetters(choices, useFormat())) return null;
  return (
    <div className="stack tight">
      <p className="caption">{caption}</p>
      <ul className="options">
        {each(choices, ({ text }, position) => (
          <li className="option">
            <span className="option-label">{letter(position)}</span>
            <div className="option-body">
              <Text>{text}</Text>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
