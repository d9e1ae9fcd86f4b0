import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Link, useLocation } from "wouter";
import { refreshPools } from "../../bank/pools/pools.ts";
import { useMe } from "../../identity/account/session.ts";
import { practiceAddress } from "../../learning/practice/practice.ts";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { useWorker } from "../../platform/device/worker.ts";
import { isolated, percent } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";
import { AppealBadges } from "../../teaching/exam/AppealBadges.tsx";
import { hasUnsent } from "../../teaching/exam/answers/shelf.ts";
import { type Lobby, lobbyAddress, refreshStudent, reviewAddress } from "../../teaching/exam/exam.ts";
import { Continue } from "../../teaching/exam/room/Continue.tsx";
import { standing } from "../../teaching/exam/standing.ts";
import { when } from "../../teaching/exam/words.ts";

const DeckUpdateDialog = lazy(() => import("./DeckUpdateDialog.tsx"));

type Classroom = Schemas["OwnClassroom"];

/** What is open comes first, then what opens soonest, then the past. */
function inOrder(evaluations: Lobby[]): Lobby[] {
  const of = (group: string) => evaluations.filter((lobby) => standing(lobby).group === group);
  const opening = ({ opensAt }: Lobby) => Date.parse(opensAt ?? "");
  return [...of("open"), ...of("coming").sort((a, b) => opening(a) - opening(b)), ...of("past")];
}

/** The one evaluation that most needs the student now, if any does. */
export function mostPressing(classrooms: Classroom[]): Lobby | undefined {
  const all = classrooms.flatMap(({ archived, evaluations }) => (archived ? [] : evaluations));
  const untried = all.filter(({ canStart, attempts }) => canStart && attempts.length === 0);
  return all.find(({ openAttemptId }) => openAttemptId) ?? untried.find(({ mode }) => mode === "exam") ?? untried[0];
}

/** One sentence on what needs the student next, in any of their classrooms. */
export function nextFor(classrooms: Classroom[]): string | undefined {
  const pressing = mostPressing(classrooms);
  if (pressing) {
    const { title, openAttemptId } = pressing;
    return openAttemptId ? t`Next, finish “${title}”.` : t`Next, take “${title}”.`;
  }
  const current = classrooms.filter(({ archived }) => !archived);
  const coming = inOrder(current.flatMap(({ evaluations }) => evaluations)).find(
    (lobby) => standing(lobby).group === "coming",
  );
  if (coming?.opensAt) return t`Next, “${{ title: coming.title }}” opens ${{ when: when(coming.opensAt) }}.`;
  const [latest] = current
    .flatMap(({ evaluations }) => evaluations)
    .filter(({ attempts }) => attempts.length > 0)
    .sort((a, b) => b.id - a.id);
  if (latest?.attempts.some(({ appealsAnswered }) => appealsAnswered > 0))
    return t`Your appeal in “${{ title: latest.title }}” has a reply.`;
  if (latest?.attempts.some(({ counts }) => counts)) return t`Your results for “${{ title: latest.title }}” are ready.`;
  return current.length > 0 ? t`No exam or exercise needs you now.` : undefined;
}

export function OwnClassrooms({ classrooms }: { classrooms: Classroom[] }) {
  const pressing = mostPressing(classrooms);
  // Fetching the app before the day spares the room's network.
  useWorker(classrooms.some(({ evaluations }) => evaluations.some((lobby) => standing(lobby).group !== "past")));
  const isNeeded = ({ evaluations }: Classroom) => Number(evaluations.some((lobby) => lobby === pressing));
  const current = classrooms.filter(({ archived }) => !archived).sort((a, b) => isNeeded(b) - isNeeded(a));
  const archived = classrooms.filter(({ archived }) => archived);
  const cards = (some: Classroom[]) =>
    some.map((classroom) => <ClassroomCard key={classroom.id} classroom={classroom} pressing={pressing} />);
  return (
    <>
      {cards(current)}
      {archived.length > 0 && (
        <Disclosure
          summary={plural({ count: archived.length }, { one: "# past classroom", other: "# past classrooms" })}
        >
          {cards(archived)}
        </Disclosure>
      )}
    </>
  );
}

function ClassroomCard({ classroom, pressing }: { classroom: Classroom; pressing?: Lobby }) {
  const { id, name, courseName, courseCode, evaluations, decks, showsGrade } = classroom;
  return (
    <Card
      title={`${isolated(courseName)}, ${isolated(name)}`}
      description={courseCode}
      action={showsGrade && <LinkButton href={`/grades/${id}`}>{t`Your course grade`}</LinkButton>}
    >
      {evaluations.length + decks.length === 0 ? (
        <p className="muted">{t`Exams, exercises and practice decks will show here when your teacher opens them.`}</p>
      ) : (
        <List>
          {inOrder(evaluations).map((lobby) => (
            <EvaluationRow key={`evaluation-${lobby.id}`} lobby={lobby} isPressing={lobby === pressing} />
          ))}
          {decks.map((deck) => (
            <DeckRow key={`deck-${deck.id}`} deck={deck} />
          ))}
        </List>
      )}
    </Card>
  );
}

function EvaluationRow({ lobby, isPressing }: { lobby: Lobby; isPressing: boolean }) {
  const { id, title, state, opensAt, dueAt, closesAt, deadline, openAttemptId, attempts, questionCount: count } = lobby;
  const me = useMe();
  const { group, label, tone } = standing(lobby);
  const isCharged = group === "open" && Boolean(lobby.lateCostNow) && !lobby.lateWaived;
  const reviewed = attempts.find(({ counts }) => counts);
  const action = (href: string, words: string, isPrimary = false) => (
    <LinkButton variant={isPrimary ? "primary" : "secondary"} href={href}>
      {words}
      <span className="visually-hidden">: {title}</span>
    </LinkButton>
  );
  return (
    <Row
      title={<Link href={lobbyAddress(id)}>{title}</Link>}
      badges={
        <>
          <Badge tone={tone}>{label}</Badge>
          <AppealBadges attempts={attempts} />
          {openAttemptId && lobby.isElsewhere && <Badge>{t`On another device`}</Badge>}
          {attempts.some(({ id }) => hasUnsent(me.id, id)) && (
            <Badge tone="danger">{state === "released" ? t`Unsent answers were not counted` : t`Unsent answers`}</Badge>
          )}
        </>
      }
      actions={
        <>
          {reviewed && action(reviewAddress(reviewed.id), t`See your results`)}
          {openAttemptId && (
            <Continue lobby={lobby} attemptId={openAttemptId} variant={isPressing ? "primary" : "secondary"}>
              {t`Continue`}
              <span className="visually-hidden">: {title}</span>
            </Continue>
          )}
          {lobby.canStart &&
            action(
              lobbyAddress(id),
              attempts.length > 0 ? t({ message: "Try again", context: "another attempt" }) : t`Take it`,
              isPressing,
            )}
        </>
      }
    >
      <span>
        {lobby.mode === "exam"
          ? plural(count, { one: "Exam of # question", other: "Exam of # questions" })
          : plural(count, { one: "Exercise of # question", other: "Exercise of # questions" })}
      </span>
      {group === "coming" && opensAt && <span>{t`Opens ${{ when: when(opensAt) }}`}</span>}
      {group !== "past" && dueAt && <span>{t`Due ${{ when: when(dueAt) }}`}</span>}
      {isCharged && <span>{t`Answering now costs ${{ percent: percent(lobby.lateCostNow ?? 0) }} of your total`}</span>}
      {lobby.canStart && closesAt && <span>{t`Closes ${{ when: when(closesAt) }}`}</span>}
      {openAttemptId && deadline && state !== "paused" && (
        <span>{t`Your time is up at ${{ when: when(deadline) }}`}</span>
      )}
    </Row>
  );
}

export function DeckRow({ deck: { id, name, questionCount, poolId, hasUpdate } }: { deck: Schemas["Deck"] }) {
  const [, navigate] = useLocation();
  const take = useMutation({
    mutationFn: () => reply(api.POST("/app/api/me/decks/{id}", byId(id))),
    onError: toastFailure,
    onSuccess({ poolId }) {
      refreshPools();
      refreshStudent();
      if (poolId) navigate(practiceAddress(poolId));
    },
  });
  const which = <span className="visually-hidden">: {name}</span>;
  const action = poolId ? (
    <>
      {hasUpdate && (
        <DialogButton
          dialog={(close) => (
            <Suspense>
              <DeckUpdateDialog id={id} name={name} poolId={poolId} onClose={close} />
            </Suspense>
          )}
        >
          {t`Update`}
          {which}
        </DialogButton>
      )}
      <LinkButton href={practiceAddress(poolId)}>
        {t`Practise`}
        {which}
      </LinkButton>
    </>
  ) : (
    <Button icon="plus" busy={take.isPending} onClick={() => take.mutate()}>
      {t`Add to my quizzes`}
      {which}
    </Button>
  );
  return (
    <Row title={name} badges={hasUpdate && <Badge tone="warning">{t`Changed by your teacher`}</Badge>} actions={action}>
      {plural({ count: questionCount }, { one: "Practice deck of # question", other: "Practice deck of # questions" })}
    </Row>
  );
}
