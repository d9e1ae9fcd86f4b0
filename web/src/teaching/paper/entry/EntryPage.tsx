import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useCallback, useState } from "react";
import { Link, useParams } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { TextField } from "../../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../../platform/ui/Form.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { type Evaluation, evaluationQuery, scriptAddress } from "../../evaluations/evaluations.ts";
import { FindSheet } from "../FindSheet.tsx";
import { bySheet, paperAddress, sheetsQuery } from "../sheets.ts";
import { ClearButton } from "./ClearButton.tsx";
import { EntryForm } from "./EntryForm.tsx";
import { whyNoEntry } from "./timing.ts";
import "../../../bank/questions/Question.css";
import "./entry.css";

/** One student’s paper, to be typed in. */
export default function EntryPage() {
  const params = useParams();
  const [id, code] = [Number(params.id), params.code?.toUpperCase() ?? ""];
  const [readings, setReadings] = useState(0);
  const reload = useCallback(() => setReadings((before) => before + 1), []);
  const evaluation = useQuery(evaluationQuery(id));
  // It is read once, since from then on the boxes hold what is newest.
  const sheet = useQuery({
    queryKey: ["entered sheet", id, code, readings],
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/sheets/{code}", bySheet(id, code))),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Found query={evaluation}>
      {(evaluation) => (
        <Found query={sheet}>{(sheet) => <Paper {...{ evaluation, code, sheet }} onReload={reload} />}</Found>
      )}
    </Found>
  );
}

interface PaperProps {
  evaluation: Evaluation;
  code: string;
  sheet: Schemas["EnteredSheet"];
  onReload(): void;
}

function Paper({ evaluation, code, sheet, onReload }: PaperProps) {
  const { id } = evaluation;
  const { student } = sheet;
  const { name, studentNumber, attemptId, hadAnother, isBegun, satOnline } = student;
  const holders = useQuery(sheetsQuery(id)).data?.students.filter((holder) => holder.code !== null) ?? [];
  const typedCode = useHistoryState<{ typedCode?: string } | null>()?.typedCode;
  const [isConfirmed, setConfirmed] = useState(!hadAnother || isBegun || typedCode === code);
  const refusal = satOnline ? t`${name} has an attempt online, which a paper cannot replace.` : whyNoEntry(evaluation);

  let content: ReactNode = <EntryForm evaluationId={id} {...{ code, sheet, onReload }} />;
  if (refusal) {
    content = (
      <Notice tone="warning">
        <div className="heading-row">
          <p>{refusal}</p>
          {satOnline && isBegun && <ClearButton evaluationId={id} {...{ code, student }} />}
        </div>
      </Notice>
    );
  } else if (!isConfirmed) {
    content = <CodeCheck code={code} name={name} onConfirmed={() => setConfirmed(true)} />;
  }

  const lead = (
    <>
      <Link href={paperAddress(id)}>{t`On paper`}</Link> · <bdi>{evaluation.title}</bdi>
      {studentNumber && ` · ${t`Student number ${studentNumber}`}`}
      {isConfirmed && " · "}
      {isConfirmed && (
        <strong className="entry-code">
          <Trans>Sheet {code}</Trans>
        </strong>
      )}
    </>
  );
  const action = (
    <div className="entry-ways">
      <FindSheet evaluationId={id} holders={holders} />
      {attemptId !== null && <LinkButton href={scriptAddress(attemptId)}>{t`See its points`}</LinkButton>}
    </div>
  );
  return (
    <Page title={name} lead={lead} action={action} width="wide" keepsFocus={!refusal}>
      {content}
    </Page>
  );
}

/** A student with a discarded paper may have been handed that one, whose questions stand in another order. */
function CodeCheck({ code, name, onConfirmed }: { code: string; name: string; onConfirmed(): void }) {
  async function check({ text }: Fields) {
    if (text("code").trim().toUpperCase() === code) return onConfirmed();
    throw new Error(t`That is not the code of this student’s paper. A discarded paper cannot be entered.`);
  }
  return (
    <Card
      title={t`Check the sheet’s code`}
      description={t`An earlier paper of ${name} was discarded, and must not be entered here.`}
    >
      <Form onSubmit={check}>
        <div className="find-sheet">
          <TextField label={t`The code at the top of the page`} name="code" required autoFocus autoComplete="off" />
          <SubmitButton>{t`Go on`}</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}
