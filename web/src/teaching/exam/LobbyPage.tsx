import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "wouter";
import { useMe } from "../../identity/account/session.ts";
import { useWorker } from "../../platform/device/worker.ts";
import { RichText } from "../../platform/text/RichText.tsx";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { Found } from "../../platform/ui/SectionedPage.tsx";
import { AppealBadges } from "./AppealBadges.tsx";
import { hasUnsent } from "./answers/shelf.ts";
import { attemptAddress, type Lobby, lobbyQuery, refreshStudent, reviewAddress } from "./exam.ts";
import { LateNotice } from "./late/LateNotice.tsx";
import { Continue } from "./room/Continue.tsx";
import { RoomNotices } from "./room/RoomNotices.tsx";
import { SafeExamBrowserLink } from "./room/SafeExamBrowserLink.tsx";
import { Start } from "./Start.tsx";
import { standing } from "./standing.ts";
import { Terms, TrueDeadline } from "./Terms.tsx";
import { useStatus } from "./useStatus.ts";
import { moment } from "./words.ts";

/** The deadline of an attempt that has not begun moves with the clock. */
const REREAD_MS = 20_000;

export default function LobbyPage() {
  const id = Number(useParams().id);
  const lobby = useQuery({ ...lobbyQuery(id), refetchInterval: REREAD_MS });
  useStatus(lobby.data?.id, refreshStudent);
  return <Found query={lobby}>{(lobby) => <Entrance lobby={lobby} />}</Found>;
}

const leadOf = ({ mode, questionCount: count }: Lobby) =>
  mode === "exam"
    ? plural(count, { one: "Exam of # question", other: "Exam of # questions" })
    : plural(count, { one: "Exercise of # question", other: "Exercise of # questions" });

function Entrance({ lobby }: { lobby: Lobby }) {
  const { group, label, tone } = standing(lobby);
  // So that the app is on the device by the time that the network may go.
  useWorker(group !== "past");
  return (
    <Page title={lobby.title} lead={leadOf(lobby)} action={<Badge tone={tone}>{label}</Badge>}>
      {lobby.instructions && (
        <Card title={t`Instructions`}>
          <RichText text={lobby.instructions} format="plain" />
        </Card>
      )}
      <Card>
        <Terms lobby={lobby} />
        <TrueDeadline lobby={lobby} />
        <LateNotice lobby={lobby} />
        <RoomNotices lobby={lobby} />
        <WayIn lobby={lobby} />
      </Card>
      {lobby.attempts.some(({ endedAt }) => endedAt) && <PastAttempts lobby={lobby} />}
    </Page>
  );
}

function WayIn({ lobby }: { lobby: Lobby }) {
  if (lobby.room.safeExamBrowserUrl && standing(lobby).group !== "past") {
    return (
      <div className="cluster">
        <SafeExamBrowserLink lobby={lobby} />
      </div>
    );
  }
  if (lobby.openAttemptId) {
    return (
      <div className="cluster">
        <Continue lobby={lobby} attemptId={lobby.openAttemptId} variant="primary">
          {t`Continue`}
        </Continue>
      </div>
    );
  }
  if (lobby.room.onWrongNetwork && standing(lobby).group !== "past") {
    return (
      <div className="cluster">
        <ActionButton action={refreshStudent}>{t`Check the network again`}</ActionButton>
      </div>
    );
  }
  if (!lobby.canStart) return <p role="status">{whyNot(lobby)}</p>;
  return (
    <>
      {lobby.keep === "last" && lobby.attempts.length > 0 && (
        <Notice tone="warning">
          {t`Your last attempt counts. Once you answer a question, the new attempt takes the place of your earlier result, even if it is worse.`}
        </Notice>
      )}
      <Start lobby={lobby} />
    </>
  );
}

function whyNot(lobby: Lobby): string {
  const { state, attempts, mode } = lobby;
  if (state === "scheduled") return t`It has not opened yet. Keep this page open, and you can start when it does.`;
  if (standing(lobby).group === "open") return t`Your teacher has paused it. You can start when it goes on.`;
  if (attempts.length === 0) return t`It is closed, and you did not take it.`;
  if (attempts.some(({ waitsForGrading }) => waitsForGrading))
    return t`Your attempt has ended. Some of your answers still wait for grading.`;
  if (attempts.some(({ hasReview }) => hasReview)) return t`Your attempt has ended, and your results are below.`;
  if (mode === "exam" && state !== "released") return t`Your attempt has ended. Your teacher will release the results.`;
  return t`Your attempt has ended. Your teacher does not show results for this one.`;
}

function PastAttempts({ lobby: { attempts, canStart, openAttemptId } }: { lobby: Lobby }) {
  const me = useMe();
  const rows = attempts.map((attempt, index) => {
    const { id, startedAt, endedAt, hasReview, counts, waitsForGrading } = attempt;
    if (!endedAt) return null;
    const number = index + 1;
    const isNext = !canStart && !openAttemptId && counts;
    const badges = (
      <>
        {counts && attempts.length > 1 && (
          <Badge tone="accent">{t({ message: "Counts", context: "this attempt does" })}</Badge>
        )}
        {waitsForGrading && <Badge tone="warning">{t`Waits for grading`}</Badge>}
        <AppealBadges attempts={[attempt]} />
      </>
    );
    const actions = (
      <>
        {hasUnsent(me.id, id) && <LinkButton href={attemptAddress(id)}>{t`See unsent answers`}</LinkButton>}
        {hasReview && (
          <LinkButton variant={isNext ? "primary" : "secondary"} href={reviewAddress(id)}>
            <Trans>
              See your results<span className="visually-hidden"> of attempt {number}</span>
            </Trans>
          </LinkButton>
        )}
      </>
    );
    return (
      <Row key={id} title={t`Attempt ${number}`} badges={badges} actions={actions}>
        {t`From ${{ start: moment(startedAt) }} to ${{ end: moment(endedAt) }}`}
      </Row>
    );
  });
  return (
    <Card title={t`Your attempts`}>
      <List>{rows.reverse()}</List>
    </Card>
  );
}
