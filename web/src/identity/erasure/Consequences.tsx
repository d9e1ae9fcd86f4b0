import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { andList } from "../../platform/language/format.ts";
import "./Consequences.css";

export type Erasure = Schemas["Erasure"];

function Lines({ title, lines }: { title: string; lines: (string | false)[] }) {
  const shown = [...new Set(lines.filter((line) => line !== false))];
  if (shown.length === 0) return null;
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      <ul className="erasure-lines">
        {shown.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  );
}

function deletions({ answers, comments, quizzes, files, practiceAnswers, notes, polls }: Erasure["deleted"]) {
  return [
    answers > 0 &&
      plural({ count: answers }, { one: "# answer in an exam or exercise", other: "# answers in exams and exercises" }),
    comments > 0 && plural({ count: comments }, { one: "# comment by a grader", other: "# comments by graders" }),
    quizzes > 0 &&
      plural({ count: quizzes }, { one: "# quiz that nobody else uses", other: "# quizzes that nobody else uses" }),
    files > 0 && plural({ count: files }, { one: "# picture or sound", other: "# pictures and sounds" }),
    practiceAnswers > 0 &&
      plural({ count: practiceAnswers }, { one: "# practice answer", other: "# practice answers" }),
    notes > 0 && plural({ count: notes }, { one: "# private note", other: "# private notes" }),
    polls > 0 && plural({ count: polls }, { one: "# poll", other: "# polls" }),
  ];
}

/** What a dry run says. `first` is what goes in any case. */
export function Consequences({ erasure, first }: { erasure: Erasure; first: string }) {
  const { rosterEntries, deleted, attempts, courses, sharedQuizzes, inLms, oldCopies, onPostgres } = erasure;
  return (
    <>
      <Lines
        title={t`Deleted for good`}
        lines={[
          first,
          ...rosterEntries.map(
            ({ name, classroom, course }) => t`The roster entry “${name}” in ${classroom}, ${course}`,
          ),
          ...deletions(deleted),
        ]}
      />
      <Lines
        title={t`Taken over`}
        lines={[
          ...courses.map(({ name, successor }) => t`The course “${name}” goes to ${{ successor: successor.name }}`),
          ...sharedQuizzes.map(({ name, successor }) => t`The quiz “${name}” goes to ${{ successor: successor.name }}`),
        ]}
      />
      <Lines
        title={t`Not deleted`}
        lines={[
          attempts > 0 &&
            plural(
              { count: attempts },
              { one: "# attempt, which stays as a nameless score", other: "# attempts, which stay as nameless scores" },
            ),
          t`Backups, and files that were exported`,
          onPostgres && t`PostgreSQL’s own files and logs`,
          oldCopies.length > 0 && t`Older copies of the database, on the server: ${{ files: andList(oldCopies) }}`,
          inLms && t`What the LMS holds, such as its grades. If this person clicks there again, they start anew here`,
        ]}
      />
    </>
  );
}
