import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { each } from "../../../bank/questions/shared/lists.ts";
import { Text } from "../../../bank/questions/shared/Text.tsx";
import { RichText } from "../../../platform/text/RichText.tsx";
import { span } from "../../exam/words.ts";
import type { Printed } from "../sheets.ts";
import { ForPen } from "./ForPen.tsx";
import { maximumOf, Part, Sheet, type SheetProps } from "./Sheet.tsx";

/** What one student is handed. */
export function PaperSheet({ printout, heading }: SheetProps) {
  const { name, studentNumber, durationS, items } = printout;
  const facts = [
    plural({ count: items.length }, { one: "# question", other: "# questions" }),
    plural({ count: maximumOf(items) }, { one: "# point", other: "# points" }),
    durationS && span(durationS),
  ];
  const opening = (
    <>
      <h2 dir="auto">{heading.title}</h2>
      <p className="printed-name">
        <strong dir="auto">{name}</strong>
        {studentNumber && (
          <span>
            <Trans>Student number {studentNumber}</Trans>
          </span>
        )}
      </p>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      {heading.instructions && <RichText text={heading.instructions} format="plain" />}
      {heading.negativeMarking && (
        <p>{t`A wrong choice can cost points. A question that you leave blank costs nothing.`}</p>
      )}
    </>
  );
  return <Sheet {...{ printout, heading, opening }} question={question} />;
}

function question(item: Printed, number: number) {
  const { shown, worth, partWorths } = item;
  const hasSound = item.format === "markdown" && JSON.stringify(shown).includes("](image:sound-");
  return (
    <>
      {hasSound && <p className="printed-how">{t`This question has a sound. Ask your teacher to play it.`}</p>}
      {shown.type === "parts" ? (
        <>
          <Text>{shown.view.prompt}</Text>
          {each(shown.view.parts, (part, position) => (
            <Part {...{ item, number, position }}>
              <ForPen shown={part} worth={partWorths[position] ?? 0} />
            </Part>
          ))}
        </>
      ) : (
        <ForPen shown={shown} worth={worth} />
      )}
    </>
  );
}
