import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { Importer } from "../../bank/import/Importer.tsx";
import { type Pool, poolsQuery } from "../../bank/pools/pools.ts";
import { useMe, useSite } from "../../identity/account/session.ts";
import { ConnectDialog } from "../../identity/assistants/ConnectDialog.tsx";
import { OFFLINE_ADDRESS } from "../../learning/offline/sitting/sitting.ts";
import { Agenda, pressing } from "../../learning/practice/Agenda.tsx";
import { agendaQuery } from "../../learning/practice/practice.ts";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded, Loading } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { WaitingAppeals } from "../../teaching/appeals/WaitingAppeals.tsx";
import { Marking, useMarkedCourses } from "../../teaching/courses/Marking.tsx";
import { useWaitingAppeals } from "../../teaching/evaluations/appeals.ts";
import { Duties, useDuties } from "../../teaching/evaluations/Duties.tsx";
import { useOwnClassrooms } from "../../teaching/exam/exam.ts";
import { NewQuizDialog } from "./NewQuizDialog.tsx";
import { mostPressing, nextFor, OwnClassrooms } from "./OwnClassrooms.tsx";
import { QuizRow } from "./QuizRow.tsx";

export default function HomePage() {
  const pools = useQuery(poolsQuery);
  const agenda = useQuery(agendaQuery);
  const today = pressing(agenda.data ?? [], pools.data ?? []);
  const own = useOwnClassrooms();
  const appeals = useWaitingAppeals();
  const duties = useDuties();
  const classrooms = own.data ?? [];
  const marking = useMarkedCourses();
  const marked = marking.data ?? [];
  const [open, setOpen] = useState<"new" | "connect">();
  const close = () => setOpen(undefined);

  // The page's title depends on these, and they would push the rest away from under the pointer.
  if (own.isLoading || marking.isLoading || appeals.isLoading || duties.isLoading) return <Loading />;

  const hasCourses = classrooms.length + marked.length > 0;
  const hasDuties = Boolean(duties.data?.length || appeals.data?.some(({ mayReply }) => mayReply));
  const isOnlyQuizzes = !hasCourses && !hasDuties;
  const isWanted = mostPressing(classrooms) !== undefined;
  const actions = (
    <div className="cluster">
      <Importer />
      <Button
        variant={today.length > 0 || !isOnlyQuizzes ? "secondary" : "primary"}
        icon="plus"
        onClick={() => setOpen("new")}
      >
        {t`New quiz`}
      </Button>
    </div>
  );
  return (
    <Page
      title={isOnlyQuizzes ? t`Your quizzes` : hasDuties ? t`Home` : t`Your classrooms`}
      lead={nextFor(classrooms)}
      action={isOnlyQuizzes && actions}
    >
      <PasswordReminder />
      {own.error && (
        <Notice tone="danger">
          {t`Your classrooms could not be loaded.`} {own.error.message}
        </Notice>
      )}
      <Duties duties={duties.data ?? []} />
      <WaitingAppeals evaluations={appeals.data} />
      {marking.error && !own.error && (
        <Notice tone="danger">
          {t`Your grading could not be loaded.`} {marking.error.message}
        </Notice>
      )}
      {!isOnlyQuizzes && (
        <>
          <OwnClassrooms classrooms={classrooms} />
          <Marking courses={marked} />
          <div className="heading-row">
            <h2>{t`Your quizzes`}</h2>
            {actions}
          </div>
        </>
      )}
      <Agenda entries={today} isSecondary={isWanted} />
      {/* Or the agenda would push the list away from under the pointer. */}
      {agenda.isPending ? <Loading /> : <Loaded query={pools}>{(pools) => <Quizzes pools={pools} />}</Loaded>}
      <div className="cluster">
        <Button variant="quiet" small icon="plug" onClick={() => setOpen("connect")}>
          {t`Connect an assistant`}
        </Button>
        {Boolean(pools.data?.length) && (
          <LinkButton variant="quiet" small icon="download" href={OFFLINE_ADDRESS}>
            {t`Offline practice`}
          </LinkButton>
        )}
        <LinkButton variant="quiet" small icon="trash" href="/trash">
          {t`Trash`}
        </LinkButton>
      </div>
      {open === "new" && <NewQuizDialog onClose={close} />}
      {open === "connect" && <ConnectDialog onClose={close} />}
    </Page>
  );
}

function Quizzes({ pools }: { pools: Pool[] }) {
  const me = useMe();
  const own = pools.filter(({ ownerId }) => ownerId === me.id);
  const others = pools.filter(({ ownerId }) => ownerId !== me.id);
  const rows = (pools: Pool[]) => (
    <List>
      {pools.map((pool) => (
        <QuizRow key={pool.id} pool={pool} />
      ))}
    </List>
  );
  return (
    <>
      <Card>
        {own.length > 0 ? (
          rows(own)
        ) : (
          <EmptyState icon="cards" title={t`No quizzes yet`}>
            {t`Write one, ask an AI assistant to, or drop a file anywhere on this page: from Moodle, Canvas, Kahoot, Anki, a spreadsheet and more.`}
          </EmptyState>
        )}
      </Card>
      {others.length > 0 && (
        <Card title={me.superPowersUntil ? t`Other people’s quizzes` : t`Shared with you`}>{rows(others)}</Card>
      )}
    </>
  );
}

function PasswordReminder() {
  const me = useMe();
  const site = useSite().data;
  if (me.hasPassword || me.launchedFrom || me.credential !== "browser" || site?.singleSignOn !== false) return null;
  return (
    <Notice tone="accent">
      <Trans>
        <Link href="/settings">Set a password</Link>, so that you can sign in again without a new link.
      </Trans>
    </Notice>
  );
}
