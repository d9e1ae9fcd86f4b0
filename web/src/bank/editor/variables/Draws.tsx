import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import type { TextFormat } from "../../../platform/text/RichText.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Choices } from "../../../platform/ui/Choices.tsx";
import { partLabel } from "../../questions/shared/letter.ts";
import { each } from "../../questions/shared/lists.ts";
import "./variables.css";

/** The server finds each five among so many numbers. */
const NUMBERS_PER_PAGE = 10;

interface DrawsProps {
  draws: Schemas["SampleDraw"][];
  format: TextFormat;
  hasParts: boolean;
  picked: number;
  onPick(number: number): void;
}

/** What some learners might be given, and which of it the preview shows. */
export function Draws({ draws, format, hasParts, picked, onPick }: DrawsProps) {
  const choices = draws.map(({ number, values, key }) => ({
    value: String(number),
    label: values.map(({ name, value }) => `${name}\u00a0=\u00a0${value}`).join("; "),
    description: key.some(Boolean) && (
      <span className="draw-key">
        <span>{t`Key:`} </span>
        {each(key, (text, position) => (
          <span>
            {hasParts && `(${partLabel(position)})\u00a0`}
            <Excerpt of={{ excerpt: text || "–", format }} />{" "}
          </span>
        ))}
      </span>
    ),
  }));
  return (
    <div className="draws stack tight">
      <Choices
        legend={t`Sample draws to try`}
        choices={choices}
        value={String(picked)}
        onChange={(number) => onPick(Number(number))}
      />
      <div className="rows-heading">
        <span className="muted small">{t`Learners do not see this list.`}</span>
        <Button
          variant="quiet"
          small
          repeats="by key"
          onClick={() => onPick(picked - (picked % NUMBERS_PER_PAGE) + NUMBERS_PER_PAGE)}
        >
          {t`Other draws`}
        </Button>
      </div>
    </div>
  );
}
