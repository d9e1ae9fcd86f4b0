import { plural, t } from "@lingui/core/macro";
import { useId } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { RichText } from "../../platform/text/RichText.tsx";
import { Icon } from "../../platform/ui/Icon.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import type { Pool } from "../pools/pools.ts";
import { Problems } from "../problems/Problems.tsx";
import { inReadersWords } from "../questions/mcq/trueOrFalse.ts";
import { QUESTION_TYPES } from "../questions/registry.ts";
import { Changes, changesAnything, forecastOf } from "./Changes.tsx";
import { newReviewsOf, type Report } from "./send.ts";
import "./Preview.css";

interface PreviewProps {
  report: Report;
  /** Without it, the questions make a new quiz. */
  into?: Pool;
  replaces?: boolean;
}

function headingOf({ imported, changes }: Report, shown: number): string {
  if (changes) return changes.added > shown ? t`The first new questions` : t`The new questions`;
  return imported > shown ? t`The first questions` : t`The questions`;
}

function additionOf(count: number, into: Pool | undefined): string {
  if (!into)
    return plural(
      { count },
      { one: "# question will go into a new quiz.", other: "# questions will go into a new quiz." },
    );
  return plural(
    { count },
    {
      one: `# question will go into “${{ quiz: into.name }}”.`,
      other: `# questions will go into “${{ quiz: into.name }}”.`,
    },
  );
}

function contentsOf({ cards, reviews }: NonNullable<Report["package"]>): string {
  return t`The package has ${plural(cards, { one: "# card", other: "# cards" })}, ${plural(reviews, { one: "# review", other: "# reviews" })}.`;
}

/** What a dry run found. */
export function Preview({ report, into, replaces }: PreviewProps) {
  const { rejected, warnings, skipped, duplicates = [], preview = [], changes } = report;

  const headingId = useId();
  return (
    <>
      <Summary report={report} into={into} replaces={replaces} />
      <Problems title={t({ message: "Left out", context: "questions of a file" })} tone="danger" problems={rejected} />
      <Problems title={t`Warnings`} tone="warning" problems={warnings} />
      <Problems title={t`Skipped duplicates`} tone="neutral" problems={duplicates} total={skipped} />
      {changes && <Changes merge={changes} />}
      {preview.length > 0 && (
        <section className="import-preview stack" aria-labelledby={headingId}>
          <strong id={headingId}>{headingOf(report, preview.length)}</strong>
          <ShowMore items={[...preview.entries()]}>
            {(shown) => (
              <List>
                {shown.map(([position, question]) => (
                  <Question key={position} question={question} />
                ))}
              </List>
            )}
          </ShowMore>
        </section>
      )}
    </>
  );
}

function Summary({ report, into, replaces }: PreviewProps) {
  const { imported, skipped, rejected, refused, changes, package: held } = report;
  const newReviews = newReviewsOf(report);
  if (refused) {
    const reason = replaces
      ? t`A quiz is updated only from a file without faults, since a question that is left out would go to the trash.`
      : t`Every question in this file has a fault, so there is nothing to import.`;
    return <Notice tone="danger">{reason}</Notice>;
  }
  const addition = imported > 0 ? additionOf(imported, into) : newReviews === 0 && t`There is nothing new to import.`;
  const looksNewer = into && !changes && imported > 0 && skipped > imported;
  const sentences = [
    held && contentsOf(held),
    changes ? forecastOf(changes) : addition,
    looksNewer &&
      t`The quiz has most of this file already. If it is a newer version, tick that above, or reworded questions will stand twice.`,
    newReviews > 0 &&
      plural(
        { count: newReviews },
        { one: "# review will be added to your own history.", other: "# reviews will be added to your own history." },
      ),
    skipped > 0 &&
      plural({ count: skipped }, { one: "# duplicate will be skipped.", other: "# duplicates will be skipped." }),
    rejected.length > 0 &&
      plural(
        { count: rejected.length },
        { one: "# question with a fault will be left out.", other: "# questions with a fault will be left out." },
      ),
  ];
  const text = sentences.filter(Boolean).join(" ");
  const hasEffect = newReviews > 0 || (changes ? changesAnything(changes) : imported > 0);
  if (hasEffect && rejected.length === 0) return <Notice tone="success">{text}</Notice>;
  return (
    <div role="status">
      <Notice tone={rejected.length > 0 ? "warning" : "neutral"}>{text}</Notice>
    </div>
  );
}

/** The key is shown beside the question, because a right count with a wrong key is the worst that an import can do. */
function Question({ question: { content, key, category } }: { question: Schemas["Previewed"] }) {
  const format = content.format ?? "plain";
  const lines =
    content.type === "mcq"
      ? inReadersWords(content.config.choices).map(({ text, correct }) => ({ text, isKey: correct }))
      : key.map((text) => ({ text, isKey: true }));
  return (
    <li className="stack tight">
      <p className="muted">
        {QUESTION_TYPES[content.type].name}
        {category && (
          <>
            {" "}
            · <bdi>{category}</bdi>
          </>
        )}
      </p>
      <RichText text={content.config.prompt} format={format} />
      {[...lines.entries()].map(([position, { text, isKey }]) => (
        <div key={position} className={isKey ? "previewed-answer" : "previewed-answer muted"}>
          {isKey && (
            <>
              <Icon name="check" tone="success" />
              <span className="visually-hidden">{t`Right:`}</span>
            </>
          )}
          <RichText text={text} format={content.type === "short" ? "plain" : format} />
        </div>
      ))}
    </li>
  );
}
