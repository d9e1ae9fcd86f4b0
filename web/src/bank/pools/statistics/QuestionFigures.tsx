import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { partLabel } from "../../questions/shared/letter.ts";
import { each } from "../../questions/shared/lists.ts";
import { Counts } from "./Counts.tsx";
import { decimal, Figure, inPercent } from "./Figure.tsx";

export type Figures = Schemas["QuestionStatistics"];

export function FiguresExplained() {
  return (
    <>
      {t`Facility is the share of its points that a question earned. Discrimination, from −1 to 1, is how far those who did well on the other questions did well on this one.`}
    </>
  );
}

function ofFacility(facility: number | null) {
  if (facility === null) return t`It has no points.`;
  return facility < 0.3
    ? t`Hard for this group.`
    : facility > 0.85
      ? t`Easy for this group.`
      : t`Neither easy nor hard.`;
}

function ofDiscrimination({ discrimination, stronger }: Figures) {
  if (discrimination === null) return t`The points are too much alike.`;
  if (stronger === 0) return t`Too few students differ for this to mean much.`;
  if (discrimination <= -0.1) return t`Weaker students did better. Check it.`;
  return discrimination < 0.2 ? t`It says little about who is strong.` : t`Stronger students did better.`;
}

function ofPart({ facility, discrimination, blank, carried }: Schemas["PartStatistics"]) {
  const figures = [
    facility !== null && t`Facility ${{ share: inPercent(facility) ?? "" }}`,
    discrimination !== null && t`Discrimination ${{ discrimination: decimal(discrimination) ?? "" }}`,
    blank > 0 && plural({ count: blank }, { one: "# left it blank", other: "# left it blank" }),
    carried > 0 &&
      plural(
        { count: carried },
        { one: "# carried an earlier error through", other: "# carried an earlier error through" },
      ),
  ];
  return figures.filter(Boolean).join(" · ");
}

export function QuestionFigures({ figures }: { figures: Figures }) {
  const { answers, facility, discrimination, parts } = figures;
  return (
    <div className="question-figures">
      <dl className="figures compact">
        <Figure
          name={t`Facility`}
          value={inPercent(facility)}
          unit={plural({ count: answers }, { one: "over # student", other: "over # students" })}
        >
          {ofFacility(facility)}
        </Figure>
        <Figure name={t`Discrimination`} value={decimal(discrimination)}>
          {ofDiscrimination(figures)}
        </Figure>
      </dl>
      <Counts of={figures} group={figures} />
      {parts.length > 0 && (
        <ol className="part-figures stack small" aria-label={t`Each part`}>
          {each(parts, (part, position) => (
            <li className="stack tight">
              <p>
                <strong>{partLabel(position)}.</strong> <Excerpt of={part} />
              </p>
              <Bar share={Math.max(0, part.facility ?? 0)} />
              <p className="muted">{ofPart(part)}</p>
              <Counts of={part} group={figures} />
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
