import { plural, t } from "@lingui/core/macro";
import { number } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import type { Column } from "../../platform/ui/Table.tsx";
import { StudentTable } from "../classrooms/StudentTable.tsx";
import type { Evaluation } from "../evaluations/evaluations.ts";
import { whyNoEntry } from "./entry/timing.ts";
import { FindSheet } from "./FindSheet.tsx";
import { entryAddress, type Holder } from "./sheets.ts";

interface EntryCardProps {
  evaluation: Evaluation;
  students: Holder[];
  questionCount: number;
}

export function EntryCard({ evaluation, students, questionCount }: EntryCardProps) {
  const holders = students.filter(({ code }) => code !== null);
  const finished = holders.filter(({ attemptId }) => attemptId !== null).length;
  const refusal = whyNoEntry(evaluation);

  function standing({ attemptId, isBegun, satOnline, entered }: Holder) {
    if (attemptId !== null) return <Badge tone="success">{t({ message: "Finished", context: "paper" })}</Badge>;
    if (isBegun) return <Badge tone="warning">{t`Half-entered: ${entered} of ${questionCount}`}</Badge>;
    return <span className="muted">{satOnline ? t`Sat online` : t`Not entered`}</span>;
  }

  const way = ({ code, name, attemptId, satOnline, isBegun }: Holder) =>
    code !== null &&
    (isBegun || !satOnline) && (
      <LinkButton small href={entryAddress(evaluation.id, code)}>
        {attemptId === null
          ? t({ message: "Enter", context: "a paper’s answers" })
          : t({ message: "Correct", context: "a paper’s answers" })}
        <span className="visually-hidden">: {name}</span>
      </LinkButton>
    );

  const columns: Column<Holder>[] = [
    { title: t`Student`, cell: ({ name }) => <span dir="auto">{name}</span> },
    ...(holders.some(({ studentNumber }) => studentNumber)
      ? [{ title: t`Student number`, cell: ({ studentNumber }: Holder) => studentNumber }]
      : []),
    { title: t`Sheet`, cell: ({ code }) => <code>{code}</code> },
    { title: t`Entry`, cell: standing },
    ...(refusal ? [] : [{ title: t`Actions`, cell: way }]),
  ];
  return (
    <Card
      title={t`Enter answers`}
      description={t`Finished: ${{ finished: number(finished) }} of ${plural({ count: holders.length }, { one: "# paper", other: "# papers" })}. A paper counts once it is finished.`}
    >
      {refusal ? <Notice>{refusal}</Notice> : <FindSheet evaluationId={evaluation.id} holders={holders} />}
      <StudentTable label={t`Papers`} students={holders} columns={columns} />
    </Card>
  );
}
