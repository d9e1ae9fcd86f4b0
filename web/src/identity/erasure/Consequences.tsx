import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import "./Consequences.css";

export type Erasure = Schemas["Erasure"];

const IN_A_SENTENCE = new Intl.ListFormat("en");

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

const some = (number: number, one: string, many?: string) => number > 0 && count(number, one, many);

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
          some(deleted.answers, "answer in an exam or exercise", "answers in exams and exercises"),
          some(deleted.comments, "comment by a grader", "comments by graders"),
          some(deleted.quizzes, "quiz that nobody else uses", "quizzes that nobody else uses"),
          some(deleted.files, "picture or sound", "pictures and sounds"),
          some(deleted.practiceAnswers, "practice answer"),
          some(deleted.notes, "private note"),
          some(deleted.polls, "poll"),
        ]}
      />
      <Lines
        title={t`Taken over`}
        lines={[
          ...courses.map(({ name, successor }) => t`The course “${name}” goes to ${{ name2: successor.name }}`),
          ...sharedQuizzes.map(({ name, successor }) => t`The quiz “${name}” goes to ${{ name2: successor.name }}`),
        ]}
      />
      <Lines
        title={t`Not deleted`}
        lines={[
          some(attempts, "attempt, which stays as a nameless score", "attempts, which stay as nameless scores"),
          t`Backups, and files that were exported`,
          onPostgres && t`PostgreSQL’s own files and logs`,
          oldCopies.length > 0 &&
            t`Older copies of the database, on the server: ${{ oldCopies: IN_A_SENTENCE.format(oldCopies) }}`,
          inLms && t`What the LMS holds, such as its grades. If this person clicks there again, they start anew here`,
        ]}
      />
    </>
  );
}
