import { plural, t } from "@lingui/core/macro";
import { type ReactNode, useId } from "react";
import { QuestionReview } from "../../../bank/questions/Question.tsx";
import { TextSettingsContext } from "../../../bank/questions/shared/Text.tsx";
import { Captioned } from "../../../bank/questions/shared/Verdict.tsx";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { number } from "../../../platform/language/format.ts";
import type { ImageBase } from "../../../platform/text/addresses.ts";
import { RichText } from "../../../platform/text/RichText.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { TriesUsed } from "../../exam/TriesUsed.tsx";
import { gradeText, outOf } from "../figures.ts";
import { type Gradable, gradable, type Outcome, type Reviewed } from "../grading.ts";
import { LateSentence } from "../late/Late.tsx";
import { OwnValues } from "../OwnValues.tsx";
import { Comment, PartPoints, PointsBadge } from "../Points.tsx";
import "../grading.css";

export function OutcomeCard({
  outcome,
  caption = t({ message: "Grade", context: "noun" }),
  children,
}: {
  outcome: Outcome;
  caption?: string;
  children?: ReactNode;
}) {
  const { total, maximum, ungraded, grade, provisional, late } = outcome;
  const tone = grade?.passed ? "success" : "danger";
  return (
    <Card>
      <div className="stack tight">
        <h2 className="caption">{caption}</h2>
        <div className="cluster">
          <strong className="outcome-grade" dir="auto">
            {grade ? gradeText(grade.text, false) : ungraded > 0 ? t`Not graded yet` : t`No grade`}
          </strong>
          {grade?.isPercent && <span className="muted">%</span>}
          {grade && <Badge tone={tone}>{grade.passed ? t`Pass` : t`Fail`}</Badge>}
        </div>
        <p className="muted">
          {ungraded > 0
            ? t`${{ points: number(total) }} of ${plural(maximum, { one: "# point", other: "# points" })} so far, with ${plural(ungraded, { one: "# answer", other: "# answers" })} left to grade`
            : outOf(total, maximum)}
        </p>
        {late && <LateSentence late={late} />}
        {provisional && (
          <p className="muted">{t`This is not final: another attempt waits for grading, and may be better.`}</p>
        )}
        {grade && <Bar share={grade.percent / 100} tone={tone} />}
      </div>
      {children}
    </Card>
  );
}

interface ItemCardProps {
  item: Reviewed;
  title: string;
  /** Beside the title. */
  note?: string;
  images: ImageBase;
  isOnPaper: boolean;
  /** Under the answer, or under each of its parts. By default, the grader's comment. */
  marking?(graded: Gradable): ReactNode;
  children?: ReactNode;
}

const commentOn = (graded: Gradable) => <Comment item={graded} />;

/** Shows as much of the key as the server has sent. */
export function ItemCard({ item, title, note, images, isOnPaper, marking = commentOn, children }: ItemCardProps) {
  const { shown, answer, format, solution } = item;
  const id = useId();
  const underPart = (part: number) => (
    <PartPoints item={item} part={part}>
      {marking(gradable(item, part))}
    </PartPoints>
  );
  return (
    <section className="card stack" aria-labelledby={id}>
      <div className="heading-row">
        <div className="cluster">
          <h2 id={id}>{title}</h2>
          {note && <span className="muted small">{note}</span>}
        </div>
        <div className="cluster">
          <PointsBadge item={item} />
        </div>
      </div>
      {isOnPaper && answer === null && item.points !== 0 && (
        <p className="muted">{t`The answer is on the paper. Only its points were entered here.`}</p>
      )}
      <QuestionReview
        {...{ shown, answer, format, images }}
        parts={solution?.parts}
        answerKey={solution?.key}
        filesOf={item}
        underPart={underPart}
      />
      <TriesUsed item={item} />
      <OwnValues item={item} />
      {solution?.explanation && (
        <Captioned caption={t`Explanation`}>
          <RichText text={solution.explanation} format={format} images={images} />
        </Captioned>
      )}
      <TextSettingsContext value={{ format, images }}>
        {(item.parts.length > 0 ? commentOn : marking)(gradable(item))}
        {children}
      </TextSettingsContext>
    </section>
  );
}
