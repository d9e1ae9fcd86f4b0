import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "wouter";
import { api, byId, reply } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { Found } from "../../platform/ui/SectionedPage.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { type Evaluation, evaluationAddress, evaluationQuery } from "../evaluations/evaluations.ts";
import { EntryCard } from "./EntryCard.tsx";
import { PrintCard } from "./PrintCard.tsx";
import { type Holder, sheetsQuery } from "./sheets.ts";

/** Where an evaluation's papers are printed, and from where they are entered. */
export default function PaperPage() {
  const id = Number(useParams().id);
  const evaluation = useQuery(evaluationQuery(id));
  const sheets = useQuery(sheetsQuery(id));
  return (
    <Found query={evaluation}>
      {(evaluation) => (
        <Page title={t`On paper`} lead={<Link href={evaluationAddress(id)}>{evaluation.title}</Link>} width="wide">
          <Loaded query={sheets}>{(sheets) => <Cards evaluation={evaluation} {...sheets} />}</Loaded>
        </Page>
      )}
    </Found>
  );
}

function Cards({ evaluation, students, questionCount }: CardsProps) {
  if (students.length === 0) {
    return (
      <Card>
        <EmptyState icon="people" title={t`No students yet`}>
          {t`Each paper carries a student’s name, so add them to the classroom’s roster first. They need no account.`}
        </EmptyState>
      </Card>
    );
  }
  const printed = students.filter(({ code }) => code !== null).length;
  const mayDiscard = printed > 0 && !evaluation.hasBegun && !students.some(({ isBegun }) => isBegun);
  return (
    <>
      <PrintCard {...{ evaluation, students }} isFixed={printed > 0}>
        {mayDiscard && <Discard id={evaluation.id} printed={printed} />}
      </PrintCard>
      {printed > 0 && <EntryCard {...{ evaluation, students, questionCount }} />}
    </>
  );
}

interface CardsProps {
  evaluation: Evaluation;
  students: Holder[];
  questionCount: number;
}

function Discard({ id, printed }: { id: number; printed: number }) {
  async function discard() {
    await reply(api.DELETE("/app/api/evaluations/{id}/sheets", byId(id)));
    await refresh(sheetsQuery(id).queryKey);
    document.querySelector("h1")?.focus();
    toast(t`The papers are discarded, and the questions can change again.`);
  }
  const dialog = (close: () => void) => (
    <FormDialog
      title={t`Discard ${plural({ count: printed }, { one: "# paper", other: "# papers" })}?`}
      action={t({ message: "Discard", context: "papers" })}
      danger
      onSubmit={discard}
      onClose={close}
    >
      <p>{t`No answers can be entered from them afterwards, so do this only if nobody has written on one.`}</p>
      <p>{t`You can then change the questions and print again. Each student gets a new draw, under a new code.`}</p>
    </FormDialog>
  );
  return (
    <DialogButton variant="quiet" dialog={dialog}>
      {t`Discard the papers`}
    </DialogButton>
  );
}
