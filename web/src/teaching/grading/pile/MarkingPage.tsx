import { plural, t } from "@lingui/core/macro";
import { Link, Redirect, useParams, useSearchParams } from "wouter";
import { hasStatus } from "../../../platform/api/client.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { gradingAddress } from "../../evaluations/evaluations.ts";
import { markingAddress, type Overview, useOverview } from "./marking.ts";
import { Pile } from "./Pile.tsx";

/** A grader's questions, or with `?question=` the answers to one of them. Other staff have the Grading tab. */
export default function MarkingPage() {
  const id = Number(useParams().id);
  const chosen = Number(useSearchParams()[0].get("question"));
  const query = useOverview(id);
  if (hasStatus(query.error, 403)) {
    return (
      <Page title={t`Grading is closed`}>
        <Notice>{query.error?.message}</Notice>
      </Page>
    );
  }
  return (
    <Found query={query}>
      {(overview) => {
        if (overview.role !== "grader") return <Redirect to={gradingAddress(id, chosen || undefined)} replace />;
        const question = overview.questions.find((question) => question.id === chosen);
        const next = overview.questions.find((question) => question.id !== chosen && question.ungraded > 0);
        const onward = next && <LinkButton href={markingAddress(id, next.id)}>{t`Grade the next question`}</LinkButton>;
        return (
          <Page title={overview.title} width="wide">
            {question ? (
              <Pile
                key={question.id}
                question={{ id, itemId: question.id }}
                number={question.number}
                allQuestions={markingAddress(id)}
                mayGrade
                {...{ overview, onward }}
              />
            ) : (
              <Questions id={id} questions={overview.questions} next={next?.id} />
            )}
          </Page>
        );
      }}
    </Found>
  );
}

function Questions({ id, questions, next }: { id: number; questions: Overview["questions"]; next?: number }) {
  if (questions.length === 0) {
    return (
      <Card>
        <EmptyState icon="cards" title={t`Nothing for you to grade`}>
          {t`Its open questions have no answers yet, or are given to others.`}
        </EmptyState>
      </Card>
    );
  }
  const waiting = questions.reduce((sum, { ungraded }) => sum + ungraded, 0);
  const start = next !== undefined && (
    <LinkButton variant="primary" href={markingAddress(id, next)}>
      {t`Start grading`}
    </LinkButton>
  );
  return (
    <Card
      title={
        waiting > 0
          ? plural({ count: waiting }, { one: "# answer to grade", other: "# answers to grade" })
          : t`Everything is graded`
      }
      description={t`You see one question at a time, without names. Nobody else is handed an answer that you have.`}
      action={start}
    >
      <List>
        {questions.map((question) => (
          <Row
            key={question.id}
            title={
              <Link href={markingAddress(id, question.id)}>
                {question.number}. <Excerpt of={question} />
              </Link>
            }
            badges={
              question.ungraded > 0 && (
                <Badge tone="warning">
                  {plural({ count: question.ungraded }, { one: "# to grade", other: "# to grade" })}
                </Badge>
              )
            }
          />
        ))}
      </List>
    </Card>
  );
}
