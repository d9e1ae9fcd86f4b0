import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useMe } from "../../../identity/account/session.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { notCounted } from "../answers/NotCounted.tsx";
import type { Answers } from "../answers/Outbox.ts";
import { progressOf } from "../answers/progress.ts";
import { remainderReport } from "../answers/remainder.ts";
import { repeatable } from "../answers/slot.ts";
import { type Attempt, lobbyAddress, lobbyQuery, reviewAddress } from "../exam.ts";
import { LeftFiles } from "../files/LeftFiles.tsx";
import { when } from "../words.ts";
import { rowsOf } from "./rows.ts";
import { UnsentAnswers, unsentIn } from "./UnsentAnswers.tsx";

export function Ended({ attempt, answers }: { attempt: Attempt; answers: Answers }) {
  const { id, evaluationId, isRehearsal, endedAt, deadline, isHandedIn } = attempt;
  const lobby = useQuery({ ...lobbyQuery(evaluationId), enabled: !isRehearsal }).data;
  const hasReview = isRehearsal || lobby?.attempts.some((past) => past.id === id && past.hasReview);
  const rows = rowsOf(attempt, answers);
  const saved = rows.filter(({ item, slot }) => progressOf(item, slot.stored.payload) !== "not answered");
  const unsent = unsentIn(answers);
  const beingSent = unsent.filter(
    ({ itemId, slot }) => !slot.refusal && (!answers.held.has(itemId) || repeatable(slot).length > 0),
  ).length;
  const late = unsent.length - beingSent;
  const { viewedBy } = useMe();
  const isNews = !isRehearsal && !viewedBy && beingSent === 0 && (late > 0 || !isHandedIn);
  useQuery({ ...remainderReport(attempt, late > 0), enabled: isNews });
  const isFinal = isRehearsal || lobby?.state === "released";
  const end = endedAt ? when(endedAt) : "";
  // A guarded exam's questions are withheld from its end until the release.
  const summary =
    rows.length > 0
      ? plural(
          { total: rows.length },
          {
            one: `It ended at ${{ when: end }}, with ${{ saved: saved.length }} of # question answered and saved.`,
            other: `It ended at ${{ when: end }}, with ${{ saved: saved.length }} of # questions answered and saved.`,
          },
        )
      : t`It ended at ${{ when: end }}, and the answers that were saved count. Its questions are no longer shown.`;
  const ending = isHandedIn ? t`Handed in` : endedAt === deadline ? t`Time is up` : t`It has ended`;
  return (
    <Page title={ending} lead={attempt.title}>
      <Card>
        <p>
          {summary}{" "}
          {lobby && !hasReview && !isFinal && attempt.mode === "exam" && t`Your teacher will release the results.`}
        </p>
        <div className="cluster">
          {hasReview && (
            <LinkButton variant="primary" href={reviewAddress(id)}>
              {t`See your results`}
            </LinkButton>
          )}
          {lobby?.canStart && (
            <LinkButton href={lobbyAddress(evaluationId)}>
              {t({ message: "Try again", context: "another attempt" })}
            </LinkButton>
          )}
          {isRehearsal ? (
            <LinkButton href={`/evaluations/${evaluationId}`}>{t`Back to the evaluation`}</LinkButton>
          ) : (
            <LinkButton href="/">{t`Back to your classrooms`}</LinkButton>
          )}
        </div>
      </Card>
      {beingSent > 0 && (
        <div role="status">
          <Notice tone="warning">
            {plural(
              { count: beingSent },
              {
                one: "# answer is still being sent. Keep this page open.",
                other: "# answers are still being sent. Keep this page open.",
              },
            )}
          </Notice>
        </div>
      )}
      {late > 0 && (
        <Notice tone="danger">
          {isFinal
            ? notCounted(late)
            : plural(
                { count: late },
                {
                  one: "# answer did not reach the server in time.",
                  other: "# answers did not reach the server in time.",
                },
              )}{" "}
          {!isFinal &&
            t`Ask your teacher to reopen your attempt. What is shown below is then sent from any page of Quizhall that is open in this browser.`}{" "}
          {!isFinal && !answers.isKept && t`This browser cannot keep your answers, so leave this page open.`}
        </Notice>
      )}
      <LeftFiles answers={answers} isFinal={isFinal} />
      <UnsentAnswers attemptId={id} items={attempt.items} answers={answers} />
    </Page>
  );
}
