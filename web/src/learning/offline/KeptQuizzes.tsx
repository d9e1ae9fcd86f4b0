import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { number } from "../../platform/language/format.ts";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import { type Holdings, todaysWork } from "./device/holdings.ts";
import type { KeptQuiz } from "./device/store.ts";
import { StartDialog } from "./StartDialog.tsx";
import { sittingAddress } from "./sitting/sitting.ts";
import { useBegin } from "./sitting/useBegin.ts";
import { useKeeping } from "./useOffline.ts";

export function KeptQuizzes({ holdings, isOnline }: { holdings: Holdings; isOnline: boolean }) {
  const { quizzes, serverNow, userId } = holdings.shelf.list;
  const { isAppKept, error } = useKeeping(userId);
  const dateAndTime = <Time at={serverNow} exact />;
  return (
    <Card title={t`On this device`} description={<Trans>Updated {dateAndTime}.</Trans>}>
      {quizzes.length === 0 ? (
        <p className="muted">{t`Once you practise a quiz or pin it, it is kept here.`}</p>
      ) : (
        <List>
          {quizzes.map((quiz) => (
            <QuizRow key={quiz.poolId} holdings={holdings} quiz={quiz} />
          ))}
        </List>
      )}
      {isOnline && !isAppKept && (
        <Notice>{t`The app itself is not on this device yet. Stay online for a moment.`}</Notice>
      )}
      {isOnline && error && (
        <Notice tone="warning">
          {t`Not everything could be kept.`} {error.message}
        </Notice>
      )}
    </Card>
  );
}

function QuizRow({ holdings, quiz }: { holdings: Holdings; quiz: KeptQuiz }) {
  const begin = useBegin(holdings, quiz);
  const work = todaysWork(holdings, quiz);
  const unfinished = holdings.sittings.findLast(({ poolId, isEnded }) => poolId === quiz.poolId && !isEnded);
  const [here, wanted] = [quiz.questions.filter(({ id }) => holdings.kept.has(id)).length, quiz.questions.length];
  const { name } = quiz;
  const actions = unfinished ? (
    <LinkButton href={sittingAddress(unfinished.key)}>
      <Trans>
        Continue your run<span className="visually-hidden"> in {name}</span>
      </Trans>
    </LinkButton>
  ) : (
    <>
      {work.length > 0 && (
        <Button onClick={() => begin("due", work).catch(toastFailure)}>
          <Trans>
            Start today’s work<span className="visually-hidden"> in {name}</span>
          </Trans>
        </Button>
      )}
      {quiz.isPinned && here > 0 && (
        <DialogButton icon="play" dialog={(close) => <StartDialog holdings={holdings} quiz={quiz} onClose={close} />}>
          {t`Practise`}
          <span className="visually-hidden"> {name}</span>
        </DialogButton>
      )}
    </>
  );
  return (
    <Row title={name} actions={actions}>
      {work.length > 0 ? (
        <span>{plural({ count: work.length }, { one: "# question for today", other: "# questions for today" })}</span>
      ) : (
        here === wanted && <span>{t`Done for today`}</span>
      )}
      {here < wanted ? (
        <span>{t`${{ fetched: number(here) }} of ${{ total: number(wanted) }} fetched so far`}</span>
      ) : (
        quiz.isPinned && (
          <span>{plural({ count: here }, { one: "Pinned, with # question", other: "Pinned, with # questions" })}</span>
        )
      )}
    </Row>
  );
}
