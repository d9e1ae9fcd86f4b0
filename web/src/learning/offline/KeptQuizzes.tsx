import { t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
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
  const updated = (
    <>
      <Trans>
        Updated <Time at={serverNow} exact />.
      </Trans>
    </>
  );
  return (
    <Card title={t`On this device`} description={updated}>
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
  const name = (
    <span className="visually-hidden">
      {" "}
      <Trans>in {{ name: quiz.name }}</Trans>
    </span>
  );
  const actions = unfinished ? (
    <LinkButton href={sittingAddress(unfinished.key)}>
      <Trans>Continue your run{name}</Trans>
    </LinkButton>
  ) : (
    <>
      {work.length > 0 && (
        <Button onClick={() => begin("due", work).catch(toastFailure)}>
          <Trans>Start today’s work{name}</Trans>
        </Button>
      )}
      {quiz.isPinned && here > 0 && (
        <DialogButton icon="play" dialog={(close) => <StartDialog holdings={holdings} quiz={quiz} onClose={close} />}>
          {t`Practise`}
          <span className="visually-hidden"> {quiz.name}</span>
        </DialogButton>
      )}
    </>
  );
  return (
    <Row title={quiz.name} actions={actions}>
      {work.length > 0 ? (
        <span>
          <Trans>
            <Plural value={{ work: work.length }} one="# question" other="# questions" /> for today
          </Trans>
        </span>
      ) : (
        here === wanted && <span>{t`Done for today`}</span>
      )}
      {here < wanted ? (
        <span>
          <Trans>
            {here} of {wanted} fetched so far
          </Trans>
        </span>
      ) : (
        quiz.isPinned && (
          <span>
            <Trans>
              Pinned, with <Plural value={here} one="# question" other="# questions" />
            </Trans>
          </span>
        )
      )}
    </Row>
  );
}
