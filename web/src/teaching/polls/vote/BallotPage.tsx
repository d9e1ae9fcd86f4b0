import { t } from "@lingui/core/macro";
import { useState } from "react";
import { Link, useParams } from "wouter";
import type { Answer } from "../../../bank/questions/kind.ts";
import { isBlank, QuestionPlayer } from "../../../bank/questions/Question.tsx";
import { Captioned, Typed } from "../../../bank/questions/shared/Verdict.tsx";
import { signInAddress } from "../../../identity/account/next.ts";
import { hasStatus } from "../../../platform/api/client.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Outcome } from "../Outcome.tsx";
import { type Ballot, sendVote, useBallot } from "./ballot.ts";
import { CodeForm } from "./CodePage.tsx";

export default function BallotPage() {
  const code = useParams<{ code: string }>().code.toUpperCase();
  const ballot = useBallot(code);
  if (hasStatus(ballot.error, 404) || hasStatus(ballot.error, 422)) return <CodeForm unknown={code} />;
  // A page's heading takes the focus as its title changes, which tells a screen reader that the poll has moved on.
  return (
    <Page title={titleOf(ballot.data)} lead={t`Poll ${code}`} width="narrow">
      <Card>
        <Loaded query={ballot}>{(ballot) => (ballot ? <Stage code={code} ballot={ballot} /> : <SignInFirst />)}</Loaded>
      </Card>
      <p className="small">
        <Link href="/vote">{t`Enter another code`}</Link>
      </p>
    </Page>
  );
}

function titleOf(ballot: Ballot | null | undefined): string {
  if (!ballot) return t`Vote`;
  if (ballot.state === "draft") return t`You are in`;
  if (ballot.state === "closed") return t`The voting is closed`;
  return ballot.answer ? t`Your vote is counted` : t`Cast your vote`;
}

function SignInFirst() {
  const action = (
    <LinkButton variant="primary" href={signInAddress()}>
      {t`Sign in to vote`}
    </LinkButton>
  );
  return (
    <EmptyState icon="key" title={t`This poll is for one classroom`} action={action}>
      {t`Use the account with which you joined it.`}
    </EmptyState>
  );
}

function Stage({ code, ballot: { base, state, question, answer, tally, key } }: { code: string; ballot: Ballot }) {
  const [draft, setDraft] = useState<Answer | null>(null);
  const images = `${base}/${code}/images` as const;
  if (!question) {
    return (
      <EmptyState icon="clock" title={t`The voting has not opened yet`}>
        {t`The question will show here by itself.`}
      </EmptyState>
    );
  }
  if (state === "open" && !answer) {
    const vote = async () => {
      if (!draft || isBlank(draft)) throw new Error(t`Give an answer first.`);
      await sendVote(code, base, draft);
    };
    return (
      <Form onSubmit={vote}>
        <QuestionPlayer {...question} images={images} value={draft} onChange={setDraft} />
        <SubmitButton>{t`Vote`}</SubmitButton>
        <p className="muted small">{t`You have one vote, and cannot change it.`}</p>
      </Form>
    );
  }
  const picked = answer && "selected" in answer ? answer.selected : undefined;
  return (
    <>
      <Outcome question={question} images={images} tally={tally} answerKey={key} picked={picked} />
      {answer && "text" in answer && (
        <Captioned caption={t`Your vote`}>
          <Typed text={answer.text} />
        </Captioned>
      )}
    </>
  );
}
