import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import type { Schemas } from "../../platform/api/client.ts";
import { serverNow } from "../../platform/api/clock.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { isOwner } from "../courses/courses.ts";
import { appealsAddress, appealsKey, fetchAppeals, showsQuestions } from "../evaluations/appeals.ts";
import type { Evaluation } from "../evaluations/evaluations.ts";
import { AppealPeriodDialog, setAppealPeriod } from "../evaluations/moves/AppealPeriod.tsx";
import { when } from "../exam/words.ts";
import { outcomeOf } from "./Thread.tsx";

type Queue = Schemas["AppealQueue"];

const PAGE_SIZE = 50;

export default function AppealsTab({ evaluation }: { evaluation: Evaluation }) {
  const { id } = evaluation;
  const queue = useInfiniteQuery({
    queryKey: appealsKey(id, "queue"),
    queryFn: ({ pageParam: offset }) => fetchAppeals(id, { offset, limit: PAGE_SIZE }),
    initialPageParam: 0,
    getNextPageParam: ({ waiting, answered }, _, offset) =>
      offset + PAGE_SIZE < waiting + answered ? offset + PAGE_SIZE : undefined,
    gcTime: 0,
  });
  return (
    <Loaded query={queue}>
      {({ pages }) => {
        // One that is made or answered between two pages moves the rest.
        const appeals = new Map(pages.flatMap(({ appeals }) => appeals).map((appeal) => [appeal.id, appeal]));
        const until = pages[0]?.appealsUntil ?? null;
        return (
          <Card
            title={t`Appeals`}
            description={standingOf(evaluation, until)}
            action={<PeriodButtons evaluation={evaluation} until={until} />}
          >
            {appeals.size === 0 ? (
              <EmptyState icon="check" title={t`No appeals`}>
                {t`A student makes one under a question in their results.`}
              </EmptyState>
            ) : (
              <List>
                {[...appeals.values()].map((appeal) => (
                  <AppealRow key={appeal.id} evaluation={evaluation} appeal={appeal} />
                ))}
              </List>
            )}
            {queue.hasNextPage && (
              <div className="cluster">
                <Button small busy={queue.isFetchingNextPage} onClick={() => queue.fetchNextPage()}>
                  {t`Show more`}
                </Button>
              </div>
            )}
          </Card>
        );
      }}
    </Loaded>
  );
}

const isAhead = (until: string | null): until is string => until !== null && Date.parse(until) > serverNow();

function standingOf(evaluation: Evaluation, until: string | null): string {
  if (evaluation.state !== "released") return t`Appeals and replies wait until the results are released.`;
  if (!showsQuestions(evaluation)) return t`Appeals and replies wait while the feedback setting hides the questions.`;
  if (until === null) return t`Students cannot appeal now.`;
  const end = when(until, evaluation.timeZone);
  return isAhead(until)
    ? t`Students can appeal until ${{ when: end }}.`
    : t`The time for appeals ended ${{ when: end }}.`;
}

function PeriodButtons({ evaluation, until }: { evaluation: Evaluation; until: string | null }) {
  if (!isOwner(evaluation) || evaluation.state !== "released" || !showsQuestions(evaluation)) return null;
  const running = isAhead(until) ? until : undefined;
  const title = running ? t`Change the period` : t`Allow appeals again`;
  const dialog = (close: () => void) => (
    <AppealPeriodDialog
      {...{ evaluation, title }}
      action={t`Save`}
      until={running}
      onSubmit={(until) => setAppealPeriod(evaluation, until)}
      onClose={close}
    />
  );
  const end = () => setAppealPeriod(evaluation, null).then(() => toast(t`No more appeals are taken`));
  return (
    <div className="cluster">
      {running && <ActionButton action={end}>{t`End it now`}</ActionButton>}
      <DialogButton dialog={dialog}>{title}</DialogButton>
    </div>
  );
}

function AppealRow({ evaluation, appeal }: { evaluation: Evaluation; appeal: Queue["appeals"][number] }) {
  const { id, studentName, itemNumber, attemptNumber, madeAt, points, reply } = appeal;
  return (
    <Row
      title={
        <Link href={appealsAddress(evaluation.id, id)}>{t`${studentName}, question ${{ number: itemNumber }}`}</Link>
      }
      badges={
        reply ? (
          <Badge>{t({ message: "Answered", context: "an appeal" })}</Badge>
        ) : (
          <Badge tone="warning">{t`Waits`}</Badge>
        )
      }
    >
      <span>
        <Trans>
          Made <Time at={madeAt} zone={evaluation.timeZone} />
        </Trans>
      </span>
      {attemptNumber > 1 && <span>{t`Attempt ${{ number: attemptNumber }}`}</span>}
      {reply && <span>{outcomeOf(points, reply.points)}</span>}
    </Row>
  );
}
