import { plural, t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "react";
import { QUESTION_TYPES } from "../../../bank/questions/registry.ts";
import { MoveButtons } from "../../../bank/questions/shared/MoveButtons.tsx";
import { authorsNumber } from "../../../bank/questions/shared/numbers.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Icon } from "../../../platform/ui/Icon.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { QuestionPreview } from "../../courses/picker/QuestionPreview.tsx";
import { CorrectedPreview } from "./CorrectedPreview.tsx";
import { type Item, isBehind, nameOf } from "./items.ts";

export interface ItemEdits {
  change(changes: Partial<Pick<Item, "points" | "bonus" | "neutralised">>): void;
  move(by: number): void;
  renew(): void;
  remove(): void;
}

interface ItemRowProps {
  evaluationId: number;
  item: Item;
  position: number;
  total: number;
  /** Absent once the items are fixed. */
  edits?: ItemEdits;
}

export function ItemRow({ evaluationId, item, position, total, edits }: ItemRowProps) {
  const { question, draw, points, bonus, neutralised } = item;
  const [isShown, setShown] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the page follows a row that is being moved.
  useEffect(() => {
    row.current?.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
  }, [position]);
  const place = position + 1;
  const title = item.question ? <Excerpt of={item.question} /> : <span dir="auto">{nameOf(item)}</span>;
  return (
    <li ref={row} className="item">
      <span className="item-number muted">{place}.</span>
      <div className="item-text stack tight">
        {question?.poolId ? (
          <button type="button" className="item-title" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
            {title} <Icon name="chevron" />
          </button>
        ) : (
          <p className="item-title">{title}</p>
        )}
        <div className="row-facts muted small">
          {question && <span>{QUESTION_TYPES[question.type].name}</span>}
          {question?.poolId === null && <span>{t`No longer in a linked quiz`}</span>}
          {draw && (
            <span>
              {plural(
                { count: draw.candidates },
                { one: "Each student draws from # candidate", other: "Each student draws from # candidates" },
              )}
            </span>
          )}
          {question?.corrected && <Badge>{t`Corrected here`}</Badge>}
          {neutralised && <Badge>{t`Neutralised`}</Badge>}
          {neutralised && edits && (
            <Button
              variant="quiet"
              small
              aria-label={t`Count it again: item ${place}`}
              onClick={() => edits.change({ neutralised: false })}
            >
              {t`Count it again`}
            </Button>
          )}
          {isBehind(item) && <Badge tone="accent">{t`Newer version available`}</Badge>}
          {isBehind(item) && edits && (
            <Button variant="quiet" small aria-label={t`Use it for item ${place}`} onClick={edits.renew}>
              {t`Use it`}
            </Button>
          )}
        </div>
      </div>
      {edits ? (
        <div className="item-controls small">
          <PointsField
            place={place}
            points={points}
            isEach={draw !== null}
            onChange={(points) => edits.change({ points })}
          />
          <Checkbox
            label={t`Bonus`}
            aria-label={t`Bonus: item ${place}`}
            checked={bonus}
            onChange={(bonus) => edits.change({ bonus })}
          />
          <div className="row-buttons">
            <MoveButtons
              labels={{ up: t`Move item ${place} up`, down: t`Move item ${place} down` }}
              position={position}
              count={total}
              onMove={(to) => edits.move(to - position)}
            />
            <Button variant="quiet" small icon="close" aria-label={t`Remove item ${place}`} onClick={edits.remove} />
          </div>
        </div>
      ) : (
        <p className="item-controls small">{worthOf(item)}</p>
      )}
      {isShown &&
        question?.poolId &&
        (question.corrected ? (
          <CorrectedPreview evaluationId={evaluationId} copyId={question.copyId} poolId={question.poolId} />
        ) : (
          <QuestionPreview poolId={question.poolId} id={question.id} version={question.version} />
        ))}
    </li>
  );
}

function worthOf({ points: count, bonus, draw }: Item): string {
  if (bonus && draw) return plural(count, { one: "# bonus point each", other: "# bonus points each" });
  if (bonus) return plural(count, { one: "# bonus point", other: "# bonus points" });
  if (draw) return plural(count, { one: "# point each", other: "# points each" });
  return plural(count, { one: "# point", other: "# points" });
}

interface PointsFieldProps {
  /** Its item's, from 1. */
  place: number;
  points: number;
  /** They are for each question of a draw. */
  isEach: boolean;
  onChange(points: number): void;
}

/** Saves on Enter, and when the focus leaves. */
function PointsField({ place, points, isEach, onChange }: PointsFieldProps) {
  const [typed, setTyped] = useState<string>();

  function commit() {
    if (typed === undefined) return;
    const number = authorsNumber(typed);
    setTyped(undefined);
    if (number === undefined) toast(t`Write points as 2, 0.5 or 0,5.`);
    else if (number !== points) onChange(number);
  }

  return (
    <label className="item-points">
      <input
        className="control"
        inputMode="decimal"
        aria-label={isEach ? t`Points each of item ${place}` : t`Points of item ${place}`}
        value={typed ?? points}
        onChange={({ target }) => setTyped(target.value)}
        onFocus={({ target }) => target.select()}
        onBlur={commit}
        onKeyDown={({ key }) => key === "Enter" && commit()}
      />
      <span>
        {isEach
          ? t({ message: "each", context: "points for each question" })
          : plural({ count: points }, { one: "point", other: "points" })}
      </span>
    </label>
  );
}
