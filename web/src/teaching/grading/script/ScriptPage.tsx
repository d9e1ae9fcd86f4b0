import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { Link, useParams } from "wouter";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { refresh } from "../../../platform/api/queries.ts";
import { evaluationImages } from "../../../platform/text/addresses.ts";
import { Button, LinkButton } from "../../../platform/ui/Button.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { TabLinks } from "../../../platform/ui/Tabs.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { evaluationQuery, mayGrade, resultsAddress, scriptAddress } from "../../evaluations/evaluations.ts";
import { GradeForm } from "../grade/GradeForm.tsx";
import { GradeHistory } from "../grade/GradeHistory.tsx";
import { type Grades, useGrades } from "../grade/useGrades.ts";
import {
  type AttemptReview,
  fetchScript,
  type Gradable,
  type Reviewed,
  refreshGrades,
  useResults,
} from "../grading.ts";
import { WaiveButton } from "../late/Late.tsx";
import { Comment } from "../Points.tsx";
import { EnteredBy } from "./EnteredBy.tsx";
import { ItemCard, OutcomeCard } from "./parts.tsx";

const scriptKey = (attemptId: number) => ["script", attemptId];

/** One student's attempt, for the staff. */
export default function ScriptPage() {
  const id = Number(useParams().id);
  const script = useQuery({
    queryKey: scriptKey(id),
    queryFn: () => fetchScript(id),
    gcTime: 0,
  });
  return <Found query={script}>{(script) => <Script id={id} script={script} />}</Found>;
}

function Script({ id, script }: { id: number; script: AttemptReview }) {
  const { evaluationId, title, studentName, startedAt, endedAt, outcome, items } = script;
  const evaluation = useQuery(evaluationQuery(evaluationId)).data;
  const students = useResults(evaluationId).data?.students.filter(({ attemptIds }) => attemptIds.length > 0) ?? [];
  const place = students.findIndex(({ attemptIds }) => attemptIds.includes(id));
  const student = students[place];
  const { attemptIds = [], outcome: kept } = student ?? {};
  const reload = () => Promise.all([refresh(scriptKey(id)), refreshGrades(evaluationId)]);

  function neighbour(by: number, label: string) {
    const other = students[place + by];
    const attemptId = other?.outcome?.attemptId ?? other?.attemptIds.at(-1);
    return (
      attemptId && (
        <LinkButton small repeats="always" href={scriptAddress(attemptId)}>
          {label}
        </LinkButton>
      )
    );
  }

  const grades = useGrades({ onSaved: reload, onFailed: reload });
  const marking = (item: Gradable) => <Marking {...{ item, grades }} />;
  const isOnPaper = script.enteredBy.length > 0;
  function ownNumber(item: Reviewed) {
    const number = items.indexOf(item) + 1;
    if (number === item.itemNumber) return undefined;
    return isOnPaper ? t`Number ${number} on their paper` : t`Number ${number} on their screen`;
  }
  const zone = evaluation?.timeZone;
  const lead = (
    <>
      <Link href={resultsAddress(evaluationId)} dir="auto">
        {title}
      </Link>{" "}
      ·{" "}
      {isOnPaper ? (
        <Trans>
          Entered <Time at={startedAt} exact zone={zone} />
        </Trans>
      ) : (
        <Trans>
          Began <Time at={startedAt} exact zone={zone} />
        </Trans>
      )}
      {endedAt && !isOnPaper && " · "}
      {endedAt && !isOnPaper && (
        <Trans context="at a date and time">
          Ended <Time at={endedAt} exact zone={zone} />
        </Trans>
      )}
    </>
  );
  const action = (
    <div className="cluster">
      {neighbour(-1, t`Previous student`)}
      {neighbour(1, t`Next student`)}
    </div>
  );
  const tab = (attemptId: number, position: number): [string, string] => [
    scriptAddress(attemptId),
    attemptId === kept?.attemptId
      ? t`Attempt ${{ number: position + 1 }} (counts)`
      : t`Attempt ${{ number: position + 1 }}`,
  ];
  return (
    <Page title={studentName ?? title} lead={lead} action={action}>
      {attemptIds.length > 1 && <TabLinks label={t`Attempts`} links={attemptIds.map(tab)} />}
      <EnteredBy names={script.enteredBy} />
      {script.answersDeleted && (
        <Notice>{t`The answers and comments have been deleted. The points stay as they were.`}</Notice>
      )}
      {endedAt ? (
        <OutcomeCard outcome={kept?.attemptId === id ? { ...outcome, provisional: kept.provisional } : outcome}>
          {outcome.late && student && evaluation && mayGrade(evaluation) && (
            <div className="cluster">
              <WaiveButton evaluationId={evaluationId} student={student} late={outcome.late} onChanged={reload} />
            </div>
          )}
        </OutcomeCard>
      ) : (
        <Notice tone="warning">{t`This attempt is still open. These are the answers saved so far.`}</Notice>
      )}
      {items
        .toSorted((one, other) => one.itemNumber - other.itemNumber)
        .map((item) => (
          <ItemCard
            key={item.id}
            item={item}
            title={t`Question ${{ number: item.itemNumber }}`}
            note={ownNumber(item)}
            isOnPaper={isOnPaper}
            images={evaluationImages(evaluationId)}
            marking={endedAt && evaluation && mayGrade(evaluation) ? marking : undefined}
          >
            <GradeHistory
              item={item}
              isAppealed={script.appeals.some(({ itemId }) => itemId === item.id)}
              zone={zone}
            />
          </ItemCard>
        ))}
    </Page>
  );
}

function invitationOf({ points, part: position }: Gradable): string {
  if (position === null) return points === null ? t`Give points` : t`Change the points`;
  const part = partLabel(position);
  return points === null ? t`Give points for ${part}` : t`Change the points for ${part}`;
}

function Marking({ item, grades }: { item: Gradable; grades: Grades }) {
  const [isOpen, setOpen] = useState(false);
  const toggle = useRef<HTMLButtonElement>(null);

  async function onSent(isSaved: Promise<boolean>) {
    if (!(await isSaved)) return;
    setOpen(false);
    toggle.current?.focus();
    toast(t`The points are saved`);
  }

  return (
    <>
      {!isOpen && <Comment item={item} />}
      <div className="cluster">
        <Button ref={toggle} small aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {invitationOf(item)}
        </Button>
      </div>
      {isOpen && <GradeForm item={item} grades={grades} onSent={onSent} />}
    </>
  );
}
