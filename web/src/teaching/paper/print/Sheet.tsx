import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { TextSettingsContext } from "../../../bank/questions/shared/Text.tsx";
import type { Schemas } from "../../../platform/api/client.ts";
import { evaluationImages } from "../../../platform/text/addresses.ts";
import type { Printed } from "../sheets.ts";

/** What all the sheets of an evaluation have in common. */
export interface Heading {
  evaluationId: number;
  title: string;
  instructions: string | null;
  negativeMarking: boolean;
}

export interface SheetProps {
  printout: Schemas["Printout"];
  heading: Heading;
}

interface FrameProps extends SheetProps {
  isKey?: boolean;
  /** Above the first question. */
  opening: ReactNode;
  question(item: Printed, number: number): ReactNode;
}

function worthOf({ worth, bonus, neutralised }: Printed): string {
  if (neutralised) return t`does not count`;
  if (bonus) return plural({ count: worth }, { one: "# bonus point", other: "# bonus points" });
  return plural({ count: worth }, { one: "# point", other: "# points" });
}

/** It is a table because browsers repeat a table's head on each page, which tells whose a loose page is. */
export function Sheet({ printout, heading, isKey, opening, question }: FrameProps) {
  const { code, name, studentNumber, items } = printout;
  const images = evaluationImages(heading.evaluationId);
  return (
    <table className={isKey ? "printout key" : "printout"} role="presentation">
      <thead>
        <tr>
          <td>
            <div className="running-head">
              <span>
                {isKey && <strong>{t({ message: "Key", context: "printed right answers" })} · </strong>}
                <bdi>{name}</bdi>
                {studentNumber && <bdi> · {studentNumber}</bdi>}
              </span>
              <span>
                <Trans>
                  Sheet <strong>{code}</strong>
                </Trans>
              </span>
            </div>
          </td>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td>
            <div className="printed-opening">{opening}</div>
            {items.map((item, position) => (
              <div key={item.id} className="printed-question">
                <h3>
                  <Trans>
                    Question {{ number: position + 1 }} of {{ total: items.length }}
                  </Trans>{" "}
                  <span>{worthOf(item)}</span>
                </h3>
                <TextSettingsContext value={{ format: item.format, images }}>
                  {question(item, position + 1)}
                </TextSettingsContext>
              </div>
            ))}
          </td>
        </tr>
      </tbody>
    </table>
  );
}

interface PartProps {
  item: Printed;
  /** That of its question, which may stand on the page before. */
  number: number;
  position: number;
  children: ReactNode;
}

export function Part({ item, number, position, children }: PartProps) {
  return (
    <div className="printed-part">
      <h4>
        <Trans>Part {{ part: number + partLabel(position) }}</Trans>{" "}
        <span>{plural({ count: item.partWorths[position] ?? 0 }, { one: "# point", other: "# points" })}</span>
      </h4>
      {children}
    </div>
  );
}

/** The most that the questions can earn without a bonus. */
export function maximumOf(items: Printed[]): number {
  const counted = items.filter(({ bonus, neutralised }) => !bonus && !neutralised);
  return counted.reduce((hundredths, { worth }) => hundredths + Math.round(worth * 100), 0) / 100;
}
