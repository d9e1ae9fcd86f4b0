import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { isBlank } from "../../../bank/questions/Question.tsx";
import { refresh } from "../../../platform/api/queries.ts";
import { Bar } from "../../../platform/charts/Bar.tsx";
import { type KeyList, KeysHelp } from "../../../platform/keys/KeysHelp.tsx";
import { useKeys } from "../../../platform/keys/useKeys.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { NoticeFoot } from "../../../platform/ui/NoticeFoot.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { answeredOf, inOneLine, questionOf, rightCount, ungradedCount } from "../../practice/tally.ts";
import { SEND_KEY } from "../device/send.ts";
import { changeSitting } from "../device/store.ts";
import { Asking, type Question } from "./Asking.tsx";
import { OFFLINE_ADDRESS, remaining, type Sitting, type Turn, tally } from "./sitting.ts";

const KEYS: KeyList = [
  [["A–Z", "1–9"], t`Pick a choice`],
  [[t`Enter`], t`Check the answer, or go on. In a long answer, with Ctrl`],
  [["0"], t`I don’t know`],
  [["!"], t`Take a hint`],
  [["1–4"], t`Rate an open answer`],
  [["<"], t`Undo the last answer`],
  [["="], t`Finish`],
  [[t`Esc`], t`Leave a field, so that these keys work`],
];

/** A card that was only turned over has nothing more to tell once it is rated, unless it was the last. */
function hasMoreToTell(sitting: Sitting) {
  const given = sitting.turns.at(-1)?.given;
  return !given?.rating || !isBlank(given.answer ?? null) || remaining(sitting).length === 0;
}

export function Player(loaded: { sitting: Sitting; questions: Question[] }) {
  const [, navigate] = useLocation();
  // A question stays as it was first shown, whatever the device is sent meanwhile.
  const [questions] = useState(() => new Map(loaded.questions.map((question) => [question.id, question])));
  /** With `isTold`, the last answer is on the screen with its key. */
  const [{ sitting, isTold }, setState] = useState({ sitting: loaded.sitting, isTold: false });
  const { turns, poolId, clockOffsetMs, startedAt } = sitting;

  const change = useMutation({
    async mutationFn(changes: Partial<Sitting>) {
      let isTaken = false;
      const latest = await changeSitting(sitting, (latest) => {
        // Another tab may have moved on, and then this one catches up.
        isTaken = !latest.isEnded && latest.turns.length === turns.length;
        return isTaken ? changes : {};
      });
      if (latest && !latest.isEnded) {
        return setState({
          sitting: latest,
          isTold: isTaken && latest.turns.length > turns.length && hasMoreToTell(latest),
        });
      }
      navigate(OFFLINE_ADDRESS, { replace: true });
      void refresh(SEND_KEY);
    },
  });
  const save = (changes: Partial<Sitting>) => change.isPending || change.mutate(changes);
  const finish = () => save({ isEnded: true });
  const undo = () => save({ turns: turns.slice(0, -1) });
  useKeys({ "=": finish, "<": turns.length > 0 && undo });

  const queue = remaining(sitting).filter((id) => questions.has(id));
  const last = isTold ? turns.at(-1) : undefined;
  const before = last ? turns.slice(0, -1) : turns;
  const question = questions.get(last?.given.questionId ?? queue[0] ?? 0);
  const asked = before.filter(({ given }) => given.questionId === question?.id).length;
  // Another order of the choices, and other values, for each sitting, and for each return within it.
  const deal = question?.deals[(Math.abs(startedAt) + asked) % question.deals.length];
  const asking = `${question?.id}-${asked}`;
  const hints = sitting.hints?.[asking];
  const { answered, right, ungraded } = tally(turns);
  const [position, total] = [sitting.questionIds.indexOf(question?.id ?? 0) + 1, sitting.questionIds.length];

  function give({ answer, rating }: Pick<Turn["given"], "answer" | "rating">, outcome: Turn["outcome"]) {
    if (!question || !deal) return;
    const { id: questionId, version, publishedAt } = question;
    const at = new Date(Date.now() + clockOffsetMs).toISOString();
    const given = { questionId, version, publishedAt, layout: deal.layout, answer, rating, hints, at };
    save({ turns: [...turns, { given, outcome }] });
  }

  const tallied = inOneLine(
    answeredOf(answered, total),
    answered > 0 && rightCount(right),
    ungraded > 0 && ungradedCount(ungraded),
  );
  const tools = (
    <div className="cluster">
      <KeysHelp keys={KEYS} />
      <Button small aria-keyshortcuts="=" onClick={finish}>
        {t`Finish`}
      </Button>
    </div>
  );
  return (
    <Page title={sitting.name} action={tools} keepsFocus>
      <Card>
        {question && deal ? (
          <Asking
            key={before.length}
            title={asked > 0 ? t`Question ${{ number: position }} again` : questionOf(position, total)}
            {...{ poolId, question, deal }}
            turn={last}
            onGive={give}
            hintsTaken={hints ?? 0}
            onHint={() => save({ hints: { ...sitting.hints, [asking]: (hints ?? 0) + 1 } })}
            onUndo={turns.length > 0 ? undo : undefined}
            onward={
              queue.length > 0
                ? { label: t`Next`, go: () => setState({ sitting, isTold: false }) }
                : { label: t`Finish the run`, go: finish }
            }
          />
        ) : (
          <p>{t`No question is left. Press Finish to hand in your answers.`}</p>
        )}
      </Card>
      <div className="stack tight">
        <Bar share={answered / total} />
        <p className="muted small">{t`${tallied}. Your answers stay on this device until you finish.`}</p>
      </div>
      <NoticeFoot>
        {change.error && (
          <Notice tone="danger">
            {t`This device could not save that.`} {change.error.message}
          </Notice>
        )}
      </NoticeFoot>
    </Page>
  );
}
