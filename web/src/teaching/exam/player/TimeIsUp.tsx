import { plural, t } from "@lingui/core/macro";
import { useEffect } from "react";
import { Card } from "../../../platform/ui/Card.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import type { Answers } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { LeftFiles } from "../files/LeftFiles.tsx";
import { dropPaper } from "../kept/store.ts";
import { ignoreFailure } from "../kept/useKeeping.ts";
import { when } from "../words.ts";
import { UnsentAnswers, unsentIn } from "./UnsentAnswers.tsx";

/** For a deadline that has passed with no network. The server may yet say that there is more time. */
export function TimeIsUp({ attempt: { id, title, deadline }, answers }: { attempt: Attempt; answers: Answers }) {
  const unsent = unsentIn(answers).length;
  useEffect(() => {
    dropPaper(id).catch(ignoreFailure);
  }, [id]);
  return (
    <Page title={t`Time is up`} lead={title}>
      <Card>
        <p>
          {deadline && t`Your time ran out at ${{ when: when(deadline) }}, and the server cannot be reached.`}{" "}
          {t`If your teacher has given you more time, this page goes on by itself once it can.`}
        </p>
      </Card>
      {unsent > 0 && (
        <Notice tone="danger">
          {plural(
            { count: unsent },
            { one: "# answer has not reached the server.", other: "# answers have not reached the server." },
          )}{" "}
          {t`Tell your teacher, who can reopen your attempt. What is shown below is then sent from any page of Quizhall that is open in this browser.`}{" "}
          {!answers.isKept && t`This browser cannot keep your answers, so leave this page open.`}
        </Notice>
      )}
      <LeftFiles answers={answers} />
      <UnsentAnswers attemptId={id} items={[]} answers={answers} />
    </Page>
  );
}
