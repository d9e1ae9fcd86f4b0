import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useParams } from "wouter";
import { hasStatus } from "../../../platform/api/client.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { type Attempt, refreshStudent } from "../exam.ts";
import { useStatus } from "../useStatus.ts";
import { attemptQuery, noteStatus, poll } from "./attempt.ts";
import { Ended } from "./Ended.tsx";
import { Player } from "./Player.tsx";
import { useOutbox } from "./useOutbox.ts";
import "./player.css";

const ASK_EVERY_MS = 3000;

export default function AttemptPage() {
  const id = Number(useParams().id);
  const attempt = useQuery(attemptQuery(id));
  // A query that has no data forgets its error each time that it asks again.
  const [wasOutOfReach, setOutOfReach] = useState(false);
  const isOutOfReach = hasStatus(attempt.error, 404) || (wasOutOfReach && !attempt.isSuccess);
  if (isOutOfReach !== wasOutOfReach) setOutOfReach(isOutOfReach);
  if (isOutOfReach) return <OutOfReach id={id} />;
  return <Found query={attempt}>{(attempt) => <Sitting key={attempt.id} attempt={attempt} />}</Found>;
}

/** A student who is taken off the roster loses their attempts, and has them again as soon as that is undone. */
function OutOfReach({ id }: { id: number }) {
  useEffect(() => {
    const timer = setInterval(() => poll(id), ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [id]);
  return (
    <Page title="This attempt is not open to you" width="narrow">
      <p>
        It may be someone else’s, or you may have been taken off the class list. If that is a mistake, tell your teacher
        and keep this page open. It goes on by itself, with your answers, once you are back on the list.
      </p>
      <div className="cluster">
        <LinkButton href="/">Back to your classrooms</LinkButton>
      </div>
    </Page>
  );
}

/** The outbox and the stream outlive the attempt's end, since a teacher may reopen it. */
function Sitting({ attempt }: { attempt: Attempt }) {
  const { outbox, answers } = useOutbox(attempt);
  useStatus(
    attempt.isRehearsal ? undefined : attempt.evaluationId,
    (status) => {
      // Reading the attempt again takes a round trip, which would use up some of the grace.
      if (status.openAttemptId !== attempt.id && !attempt.endedAt) outbox.hurry();
      noteStatus(attempt.id, status);
      refreshStudent();
    },
    () => poll(attempt.id),
  );
  if (attempt.endedAt) return <Ended attempt={attempt} answers={answers} />;
  return <Player attempt={attempt} outbox={outbox} answers={answers} />;
}
