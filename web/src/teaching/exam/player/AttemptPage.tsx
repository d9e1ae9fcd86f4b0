import { useQuery } from "@tanstack/react-query";
import { useParams } from "wouter";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { type Attempt, refreshStudent } from "../exam.ts";
import { useStatus } from "../useStatus.ts";
import { attemptQuery, noteStatus } from "./attempt.ts";
import { Ended } from "./Ended.tsx";
import { Player } from "./Player.tsx";
import { useOutbox } from "./useOutbox.ts";
import "./player.css";

export default function AttemptPage() {
  const attempt = useQuery(attemptQuery(Number(useParams().id)));
  return <Found query={attempt}>{(attempt) => <Sitting key={attempt.id} attempt={attempt} />}</Found>;
}

/** The outbox and the stream outlive the attempt's end, since a teacher may reopen it. */
function Sitting({ attempt }: { attempt: Attempt }) {
  const { outbox, answers } = useOutbox(attempt);
  useStatus(attempt.isRehearsal ? undefined : attempt.evaluationId, (status) => {
    // Reading the attempt again takes a round trip, which would use up some of the grace.
    if (status.openAttemptId !== attempt.id && !attempt.endedAt) outbox.hurry();
    noteStatus(attempt.id, status);
    refreshStudent();
  });
  if (attempt.endedAt) return <Ended attempt={attempt} answers={answers} />;
  return <Player attempt={attempt} outbox={outbox} answers={answers} />;
}
