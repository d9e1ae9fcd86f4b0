import { t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { choiceInReadersWords } from "../../../bank/questions/mcq/trueOrFalse.ts";
import { each } from "../../../bank/questions/shared/lists.ts";
import { Text } from "../../../bank/questions/shared/Text.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { locale } from "../../../platform/language/locale.ts";
import { leavesOf, type Printed, type Shown } from "../sheets.ts";
import { maximumOf, Part, Sheet, type SheetProps } from "./Sheet.tsx";

const SIGNED = new Intl.NumberFormat(locale, { signDisplay: "exceptZero", useGrouping: false });

/** It lies beside the student's paper, so it does not repeat the questions. */
export function KeySheet({ printout, heading }: SheetProps) {
  const opening = (
    <>
      <h2>
        <Trans>Key to {{ title: heading.title }}</Trans>
      </h2>
      <p>
        <Trans>
          It fits only sheet {{ code: printout.code }}, which is worth{" "}
          <Plural value={{ count: maximumOf(printout.items) }} one="# point" other="# points" />.
        </Trans>
      </p>
    </>
  );
  return <Sheet {...{ printout, heading, opening }} isKey question={question} />;
}

function question(item: Printed, number: number) {
  return each(leavesOf(item.shown), (leaf, position) => {
    const key = item.keys[position];
    const body = key && <Key shown={leaf} {...key} />;
    return item.shown.type === "parts" ? <Part {...{ item, number, position }}>{body}</Part> : body;
  });
}

function Key({ shown, lines, reference, rubric, criteria }: Schemas["PrintedKey"] & { shown: Shown }) {
  if (shown.type === "order") return <b>{lines[0]?.letters.join(" ")}</b>;
  if (shown.type === "open") {
    return (
      <>
        {criteria.length > 0 && <Criteria criteria={criteria} />}
        {rubric && <Captioned caption={t`Rubric`} text={rubric} />}
        {reference && <Captioned caption={t`Model answer`} text={reference} />}
        {!rubric && !reference && criteria.length === 0 && <p>{t`This open answer has no rubric.`}</p>}
      </>
    );
  }
  const isNumbered = shown.type === "cloze" || shown.type === "match";
  const choices = shown.type === "mcq" ? shown.view.choices : [];
  return each(lines, ({ letters, texts }, position) => (
    <div className="printed-choice">
      {isNumbered && <span>{position + 1}.</span>}
      <div>
        {letters.length === 0 && <b dir="auto">{texts.join(" | ")}</b>}
        {each(letters, (letter, choice) => (
          <div className="printed-choice">
            <b>{letter}</b>
            <Text>{choiceInReadersWords(texts[choice] ?? "", choices)}</Text>
          </div>
        ))}
      </div>
    </div>
  ));
}

function Criteria({ criteria }: { criteria: Schemas["Criterion"][] }) {
  return (
    <>
      <p className="printed-how">{t`Criteria`}</p>
      {each(criteria, ({ text, points, levels }) =>
        points == null ? (
          <div className="printed-levels">
            <Text>{text}</Text>
            {each(levels ?? [], (level) => (
              <ToTick {...level} tick="ring" />
            ))}
          </div>
        ) : (
          <ToTick text={text} points={points} tick="box" />
        ),
      )}
    </>
  );
}

function ToTick({ text, points, tick }: Schemas["Level"] & { tick: "box" | "ring" }) {
  return (
    <div className="printed-choice">
      <span className={`printed-tick ${tick}`} />
      <b className="printed-signed">{SIGNED.format(points).replace("-", "−")}</b>
      <Text>{text}</Text>
    </div>
  );
}

function Captioned({ caption, text }: { caption: string; text: string }) {
  return (
    <>
      <p className="printed-how">{caption}</p>
      <Text>{text}</Text>
    </>
  );
}
