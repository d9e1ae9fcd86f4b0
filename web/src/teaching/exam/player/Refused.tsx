import { plural, t } from "@lingui/core/macro";
import { useEffect } from "react";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { NoticeFoot } from "../../../platform/ui/NoticeFoot.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import type { Answers } from "../answers/Outbox.ts";
import { refreshStudent, useOwnClassrooms } from "../exam.ts";
import { LeftFiles } from "../files/LeftFiles.tsx";
import { ContinueHere } from "../room/Continue.tsx";
import { SafeExamBrowserLink } from "../room/SafeExamBrowserLink.tsx";
import { when } from "../words.ts";
import { type Refusal, reread } from "./attempt.ts";
import { OwnWords, UnsentAnswers, unsentIn } from "./UnsentAnswers.tsx";

const WORDS: Record<Refusal, [title: string, explanation: string]> = {
  not_found: [
    t`This attempt is not open to you`,
    t`It may be someone else’s, or you may have been taken off the class list. If that is a mistake, tell your teacher and keep this page open. It goes on by itself, with your answers, once you are back on the list.`,
  ],
  other_device: [
    t`Your exam is open on another device`,
    t`An exam is open on one device at a time. If you continue here, it closes there, and your teacher can see that it moved. If you did not open it anywhere else, tell your teacher now.`,
  ],
  wrong_network: [
    t`You are not on the right network`,
    t`Your teacher allows this only from certain networks. Join the room’s network, and turn off mobile data and any VPN.`,
  ],
  safe_exam_browser_required: [
    t`This needs Safe Exam Browser`,
    t`Your teacher allows it in no other browser. Everything that was saved is there.`,
  ],
};

interface RefusedProps {
  id: number;
  refusal: Refusal | undefined;
  reason: string | undefined;
  answers: Answers;
}

/** In place of a paper that the server will not show here. Its answers are still being sent. */
export function Refused({ id, refusal = "not_found", reason, answers }: RefusedProps) {
  // A refusal tells nothing of the attempt.
  const lobbies = useOwnClassrooms().data?.flatMap(({ evaluations }) => evaluations);
  const lobby = lobbies?.find(({ attempts }) => attempts.some((attempt) => attempt.id === id));
  // biome-ignore lint/correctness/useExhaustiveDependencies: another refusal means that the lobby has changed
  useEffect(() => void refreshStudent(), [refusal]);
  const [title, explanation] = WORDS[refusal];
  const needsOtherBrowser = refusal === "safe_exam_browser_required";
  const unsent = unsentIn(answers).length;
  const conflicts = refusal === "other_device" ? [...answers.slots].filter(([, slot]) => slot.setAside.length > 0) : [];
  return (
    <Page title={title} lead={lobby?.title}>
      <Card>
        <p>{reason ?? explanation}</p>
        {refusal === "wrong_network" && <p>{t`This page goes on by itself once you are on the right one.`}</p>}
        {lobby?.openAttemptId === id && lobby.deadline && !lobby.pausedAt && (
          <p>{t`Your clock is running, and your time is up at ${{ when: when(lobby.deadline) }}.`}</p>
        )}
        <div className="cluster">
          {lobby && refusal === "other_device" && (
            <ContinueHere lobby={lobby} attemptId={id} variant="primary" onMoved={() => reread(id)}>
              {t`Continue on this device`}
            </ContinueHere>
          )}
          {lobby && needsOtherBrowser && <SafeExamBrowserLink lobby={lobby} />}
          <LinkButton href="/">{t`Back to your classrooms`}</LinkButton>
        </div>
      </Card>
      <NoticeFoot>
        {unsent > 0 && needsOtherBrowser && (
          <Notice tone="warning">{t`What is shown below cannot be saved from this browser. Give it again there.`}</Notice>
        )}
        {unsent > 0 && !needsOtherBrowser && (
          <Notice tone="warning">
            {plural(
              { count: unsent },
              {
                one: "# answer that you gave here is not saved yet. It is sent again until it arrives.",
                other: "# answers that you gave here are not saved yet. They are sent again until they arrive.",
              },
            )}{" "}
            {!answers.isKept && t`This browser cannot keep your answers, so leave this page open.`}
          </Notice>
        )}
        {conflicts.length > 0 && (
          <Notice tone="warning">
            {t`What is shown below was not saved, because that question was changed meanwhile. Continue on this device to see both and choose, or type it again on the other.`}
          </Notice>
        )}
        <LeftFiles answers={answers} />
      </NoticeFoot>
      {needsOtherBrowser && <UnsentAnswers attemptId={id} items={[]} answers={answers} />}
      {conflicts.map(([item, { setAside }]) => (
        <Card key={item} title={t`Your other answer to question ${{ number: answers.positions.get(item) ?? "?" }}`}>
          <OwnWords payloads={setAside} />
        </Card>
      ))}
    </Page>
  );
}
