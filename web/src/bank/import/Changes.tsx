import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useId } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Checkbox } from "../../platform/ui/Checkbox.tsx";
import type { Tone } from "../../platform/ui/Icon.tsx";
import { List } from "../../platform/ui/List.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { ComparedFields } from "../editor/Comparison.tsx";
import { piecesOf } from "../editor/differences.ts";
import type { Report } from "./send.ts";

type Merge = Schemas["Changes"];

const FIELD_NAMES: Record<Schemas["FieldChange"]["field"], string> = {
  question: t`Question`,
  answers: t`Choices and key`,
  variables: t`Variables`,
  explanation: t`Explanation`,
  hints: t`Hints`,
  choice_explanations: t`Explanations of the choices`,
  settings: t`Settings`,
  name: t`Name`,
  category: t`Category`,
  tags: t`Tags`,
  marks: t`Marks`,
};

const KINDS: Record<Schemas["QuestionChange"]["kind"], [string, Tone]> = {
  updated: [t`Updated`, "neutral"],
  kept: [t`Yours stays`, "warning"],
  restored: [t`Back from the trash`, "neutral"],
  removed: [t`To the trash`, "danger"],
  deleted: [t`Stays deleted`, "neutral"],
};

export const changesAnything = ({ added, updated, restored, removed }: Merge) =>
  added + updated + restored + removed > 0;

function sentencesOf(counted: [number, (questions: string) => string][]): string {
  return counted
    .flatMap(([questions, tell]) =>
      questions > 0 ? tell(plural(questions, { one: "# question", other: "# questions" })) : [],
    )
    .join(" ");
}

export function forecastOf(merge: Merge): string {
  const sentences = sentencesOf([
    [merge.added, (questions) => t`${questions} will be added.`],
    [merge.updated, (questions) => t`${questions} will be updated.`],
    [merge.restored, (questions) => t`${questions} will come back from the trash.`],
    [merge.removed, (questions) => t`${questions} will go to the trash.`],
  ]);
  return sentences ? t`${sentences} Your progress stays, and you can undo this.` : t`No question will change.`;
}

export function outcomeOfMerge(merge: Merge): string {
  const sentences = sentencesOf([
    [merge.added, (questions) => t`Added ${questions}.`],
    [merge.updated, (questions) => t`Updated ${questions}.`],
    [merge.restored, (questions) => t`Brought ${questions} back from the trash.`],
    [merge.removed, (questions) => t`Moved ${questions} to the trash.`],
    [merge.kept, (questions) => t`Kept your changes to ${questions}.`],
  ]);
  return sentences || t`No question was changed.`;
}

interface OverwriteFieldProps {
  report: Report | undefined;
  checked: boolean;
  onChange(isChecked: boolean): void;
}

/** It shows only once there is something to decide. */
export function OverwriteField({ report, checked, onChange }: OverwriteFieldProps) {
  if (!checked && !report?.changes?.kept) return null;
  return <Checkbox label={t`Overwrite my own changes too`} checked={checked} onChange={onChange} />;
}

/** The differences that a merge would make to the questions that a quiz has. */
export function Changes({ merge: { questions, updated, restored, removed, kept } }: { merge: Merge }) {
  const headingId = useId();
  if (questions.length === 0) return null;
  return (
    <section className="import-preview stack" aria-labelledby={headingId}>
      <strong id={headingId}>
        {updated + restored + removed > questions.length ? t`The first changes` : t`The changes`}
      </strong>
      {kept > 0 && (
        <p>
          <Trans>
            In <Plural value={kept} one="# question" other="# questions" />, you have changed what the update changes
            too. Yours stays.
          </Trans>
        </p>
      )}
      <ShowMore items={questions}>
        {(shown) => (
          <List>
            {shown.map((question) => (
              <Change key={question.id} question={question} />
            ))}
          </List>
        )}
      </ShowMore>
    </section>
  );
}

function Change({ question }: { question: Schemas["QuestionChange"] }) {
  const [label, tone] = KINDS[question.kind];
  const fields = (question.fields ?? []).flatMap(({ field, quiz, file, kept }) =>
    kept
      ? [
          { name: `${FIELD_NAMES[field]}: yours, which stays`, pieces: [{ text: quiz || t`None` }] },
          { name: `${FIELD_NAMES[field]}: the update’s, which is left out`, pieces: [{ text: file }] },
        ]
      : [{ name: FIELD_NAMES[field], pieces: piecesOf(quiz, file) }],
  );
  return (
    <li className="stack tight">
      <div className="cluster">
        <Badge tone={tone}>{label}</Badge>
        {question.kind === "removed" && question.own && <Badge tone="warning">{t`Written here`}</Badge>}
        <Excerpt of={question} />
      </div>
      {fields.length > 0 && <ComparedFields fields={fields} />}
    </li>
  );
}
