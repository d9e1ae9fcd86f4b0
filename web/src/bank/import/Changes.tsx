import { plural, t } from "@lingui/core/macro";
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
  marks: t({ message: "Marks", context: "such as a star" }),
};

const KINDS: Record<Schemas["QuestionChange"]["kind"], [string, Tone]> = {
  updated: [t({ message: "Updated", context: "question" }), "neutral"],
  kept: [t`Yours stays`, "warning"],
  restored: [t`Back from the trash`, "neutral"],
  removed: [t`To the trash`, "danger"],
  deleted: [t`Stays deleted`, "neutral"],
};

export const changesAnything = ({ added, updated, restored, removed }: Merge) =>
  added + updated + restored + removed > 0;

export function forecastOf({ added, updated, restored, removed }: Merge): string {
  const sentences = [
    added > 0 && plural({ count: added }, { one: "# question will be added.", other: "# questions will be added." }),
    updated > 0 &&
      plural({ count: updated }, { one: "# question will be updated.", other: "# questions will be updated." }),
    restored > 0 &&
      plural(
        { count: restored },
        { one: "# question will come back from the trash.", other: "# questions will come back from the trash." },
      ),
    removed > 0 &&
      plural(
        { count: removed },
        { one: "# question will go to the trash.", other: "# questions will go to the trash." },
      ),
  ].filter(Boolean);
  if (sentences.length === 0) return t`No question will change.`;
  return [...sentences, t`Your progress stays, and you can undo this.`].join(" ");
}

export function outcomeOfMerge({ added, updated, restored, removed, kept }: Merge): string {
  const sentences = [
    added > 0 && plural({ count: added }, { one: "Added # question.", other: "Added # questions." }),
    updated > 0 && plural({ count: updated }, { one: "Updated # question.", other: "Updated # questions." }),
    restored > 0 &&
      plural(
        { count: restored },
        { one: "Brought # question back from the trash.", other: "Brought # questions back from the trash." },
      ),
    removed > 0 &&
      plural({ count: removed }, { one: "Moved # question to the trash.", other: "Moved # questions to the trash." }),
    kept > 0 &&
      plural({ count: kept }, { one: "Kept your changes to # question.", other: "Kept your changes to # questions." }),
  ];
  return sentences.filter(Boolean).join(" ") || t`No question was changed.`;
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
          {plural(
            { count: kept },
            {
              one: "In # question, you have changed what the update changes too. Yours stays.",
              other: "In # questions, you have changed what the update changes too. Yours stays.",
            },
          )}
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
          { name: t`${{ field: FIELD_NAMES[field] }}: yours, which stays`, pieces: [{ text: quiz || t`None` }] },
          { name: t`${{ field: FIELD_NAMES[field] }}: the update’s, which is left out`, pieces: [{ text: file }] },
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
