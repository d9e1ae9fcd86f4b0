import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useParams } from "wouter";
import { ApiError, api, byId, reply } from "../../../platform/api/client.ts";
import { attemptImages } from "../../../platform/text/addresses.ts";
import { LinkButton } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import { NotCounted } from "../../exam/answers/NotCounted.tsx";
import { lobbyQuery, reviewAddress } from "../../exam/exam.ts";
import type { AttemptReview, Reviewed } from "../grading.ts";
import { EnteredBy } from "./EnteredBy.tsx";
import { ItemCard, OutcomeCard } from "./parts.tsx";

interface Additions {
  underItem(review: AttemptReview, item: Reviewed): ReactNode;
}

/** One's own attempt, as a student or in a rehearsal. */
export default function ReviewPage({ underItem }: Additions) {
  const id = Number(useParams().id);
  const review = useQuery({
    queryKey: ["review", id],
    queryFn: () => reply(api.GET("/app/api/attempts/{id}/review", byId(id))),
    gcTime: 0,
  });
  if (review.error instanceof ApiError && review.error.code === "not_released") {
    return (
      <Page title={t`Your results`}>
        <Card>
          <EmptyState
            icon="info"
            title={t`Nothing to show yet`}
            action={<LinkButton href="/">{t`Go home`}</LinkButton>}
          >
            {t`Your teacher decides when results are shown, and how much of them.`}
          </EmptyState>
        </Card>
      </Page>
    );
  }
  return <Found query={review}>{(review) => <Review {...{ id, review, underItem }} />}</Found>;
}

function Review({ id, review, underItem }: Additions & { id: number; review: AttemptReview }) {
  const { evaluationId, title, studentName, endedAt, outcome, countingInstead, items } = review;
  const isRehearsal = studentName === null;
  const keptBack =
    items.length === 0
      ? t`Your teacher has chosen to show the grade, but not the questions.`
      : t`Your teacher has chosen to show the points, but not the right answers.`;
  const lobby = useQuery({ ...lobbyQuery(evaluationId), enabled: !isRehearsal && !items[0]?.solution }).data;
  const lead = endedAt && review.enteredBy.length === 0 && (
    <Trans>
      Your attempt ended <Time at={endedAt} exact />
    </Trans>
  );
  const back = (
    <LinkButton
      href={`/${isRehearsal ? "evaluations" : "exams"}/${evaluationId}`}
    >{t`Back to the overview`}</LinkButton>
  );
  return (
    <Page title={title} lead={lead} action={back}>
      {isRehearsal && (
        <Notice>
          {t`This rehearsal counts nowhere, and nobody grades its open answers. You see everything, while students see what the feedback setting allows.`}
        </Notice>
      )}
      <EnteredBy names={review.enteredBy} />
      {review.answersDeleted && <Notice>{t`Your answers are no longer kept. Your result stays.`}</Notice>}
      <NotCounted attemptId={id} />
      {countingInstead && (
        <OutcomeCard outcome={countingInstead} caption={t`Your grade, from the attempt that counts`}>
          <div className="cluster">
            <LinkButton small href={reviewAddress(countingInstead.attemptId)}>
              {t`See that attempt`}
            </LinkButton>
          </div>
        </OutcomeCard>
      )}
      <OutcomeCard
        outcome={outcome}
        caption={
          countingInstead
            ? outcome.ungraded > 0
              ? t`This attempt, which waits for grading`
              : t`This attempt, which does not count`
            : undefined
        }
      >
        {!items[0]?.solution && !review.answersDeleted && (
          <p className="muted small">
            {lobby?.showKeys === "close" ? t`The right answers are shown once it has closed for everyone.` : keptBack}
          </p>
        )}
        {review.appealsUntil && (
          <p className="muted small">
            <Trans>
              You can appeal a question until <Time at={review.appealsUntil} exact />.
            </Trans>
          </p>
        )}
      </OutcomeCard>
      {items.map((item, position) => (
        <ItemCard
          key={item.id}
          item={item}
          title={t`Question ${{ number: position + 1 }}`}
          images={attemptImages(id)}
          isOnPaper={review.enteredBy.length > 0}
        >
          {underItem(review, item)}
        </ItemCard>
      ))}
    </Page>
  );
}
