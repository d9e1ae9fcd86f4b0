import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "wouter";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { evaluationImages } from "../../platform/text/addresses.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { Found } from "../../platform/ui/SectionedPage.tsx";
import { isOwner } from "../courses/courses.ts";
import { appealsAddress, appealsKey, showsQuestions } from "../evaluations/appeals.ts";
import { type Evaluation, evaluationQuery, scriptAddress } from "../evaluations/evaluations.ts";
import { GradeHistory } from "../grading/grade/GradeHistory.tsx";
import { ItemCard } from "../grading/script/parts.tsx";
import { ReplyForm } from "./ReplyForm.tsx";
import { Thread } from "./Thread.tsx";

/** One appeal beside its answer, for the staff. */
export default function AppealPage() {
  const params = useParams();
  const path = { id: Number(params.id), appealId: Number(params.appealId) };
  const evaluation = useQuery(evaluationQuery(path.id));
  const appeal = useQuery({
    queryKey: appealsKey(path.id, path.appealId),
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/appeals/{appealId}", { params: { path } })),
    gcTime: 0,
  });
  return (
    <Found query={evaluation}>
      {(evaluation) => <Found query={appeal}>{(appeal) => <Case evaluation={evaluation} appeal={appeal} />}</Found>}
    </Found>
  );
}

function obstacleTo(evaluation: Evaluation): string | undefined {
  if (!isOwner(evaluation)) return t`Only an owner of the course can reply.`;
  if (evaluation.state !== "released") return t`The release is withdrawn. Release the results again to reply.`;
  if (!showsQuestions(evaluation))
    return t`The feedback setting hides the questions, so the student could not read a reply.`;
}

function Case({ evaluation, appeal }: { evaluation: Evaluation; appeal: Schemas["AppealCase"] }) {
  const { id, title, timeZone } = evaluation;
  const { studentName, attemptId, attemptNumber, item, isOnPaper } = appeal;
  const obstacle = obstacleTo(evaluation);
  const lead = (
    <>
      <Link href={appealsAddress(id)}>{t`Appeals on ${title}`}</Link>
      {attemptNumber > 1 && <> · {t`Attempt ${{ number: attemptNumber }}`}</>}
    </>
  );
  return (
    <Page
      title={t`Appeal by ${studentName}`}
      lead={lead}
      action={<LinkButton href={scriptAddress(attemptId)}>{t`See the whole attempt`}</LinkButton>}
    >
      <ItemCard
        item={item}
        title={t`Question ${{ number: item.itemNumber }}`}
        images={evaluationImages(id)}
        isOnPaper={isOnPaper}
      >
        <GradeHistory item={item} isAppealed zone={timeZone} />
      </ItemCard>
      <Card title={t`Appeal`}>
        <Thread appeal={appeal} caption={t`The student’s reason`} zone={timeZone} />
        {!appeal.reply && item.points !== appeal.points && (
          <Notice>
            {plural(
              { count: appeal.points },
              {
                one: "The answer had # point when the student appealed, and that has changed since.",
                other: "The answer had # points when the student appealed, and that has changed since.",
              },
            )}
          </Notice>
        )}
        {!appeal.reply && (obstacle ? <Notice>{obstacle}</Notice> : <ReplyForm evaluationId={id} appeal={appeal} />)}
      </Card>
    </Page>
  );
}
