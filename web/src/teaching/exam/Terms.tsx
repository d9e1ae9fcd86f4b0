import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";
import { percent } from "../../platform/language/format.ts";
import { Notice } from "../../platform/ui/Notice.tsx";
import { extraTimeText } from "../classrooms/extraTime.ts";
import type { Lobby } from "./exam.ts";
import { lateTerm } from "./late/LateNotice.tsx";
import { standing } from "./standing.ts";
import { when as inSentence, moment, secondsBetween, span } from "./words.ts";
import "./Terms.css";

const withExtraTime = ({ durationS, extraTime }: Lobby) =>
  durationS ? Math.round((durationS * (100 + extraTime)) / 100) : undefined;

function attemptsTerm({ mode, attemptsLeft: count }: Lobby): string {
  if (mode === "exam") return t({ message: "One", context: "attempts" });
  if (typeof count !== "number") return t`No limit`;
  return t({ message: plural(count, { one: "# left", other: "# left" }), context: "attempts" });
}

export function Terms({ lobby }: { lobby: Lobby }) {
  const { opensAt, dueAt, closesAt, extraTime, mode, state, negativeMarking, tries, tryPenalty, showKeys } = lobby;
  const limit = withExtraTime(lobby);
  const checkCost =
    tryPenalty > 0 ? t`Costs ${{ percent: percent(tryPenalty) }} of the question’s points` : t`Costs no points`;
  const terms: [name: string, value: ReactNode][] = [
    [t`Opens`, state === "scheduled" && opensAt && moment(opensAt)],
    [t({ message: "Due", context: "deadline" }), dueAt && moment(dueAt)],
    [t`Closes`, closesAt && moment(closesAt)],
    [t`Time limit`, limit ? span(limit) : t({ message: "None", context: "time limit" })],
    [t`Your extra time`, extraTime > 0 && lobby.hasExtraTime && t`${{ percent: extraTimeText(extraTime) }}, included`],
    [t`Attempts`, attemptsTerm(lobby)],
    [t`What counts`, mode === "exercise" && (lobby.keep === "best" ? t`Your best attempt` : t`Your last attempt`)],
    [t`Tries at each question`, tries],
    [t`Each wrong check`, tries && checkCost],
    [t`Right answers`, showKeys && (showKeys === "close" ? t`Shown after the close` : t`Shown after each attempt`)],
    [t`Access code`, state === "scheduled" && lobby.room.needsCode && t`Given out in the room`],
    [t`Late work`, lateTerm(lobby)],
    [t`Wrong choices`, negativeMarking && t`Can cost points`],
  ];
  return (
    <dl className="terms">
      {terms.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt className="muted small">{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** The server's word on when this student's time is up. For a late starter, that is sooner than the limit suggests. */
export function TrueDeadline({ lobby }: { lobby: Lobby }) {
  const { deadline, pausedAt, opensAt, serverNow, state, openAttemptId } = lobby;
  if (!deadline || standing(lobby).group === "past") return null;
  const left = secondsBetween(pausedAt ?? (state === "scheduled" ? opensAt : null) ?? serverNow, deadline);
  const duration = span(left);
  if (pausedAt) return <Notice>{t`When it goes on, you will have ${duration}.`}</Notice>;
  const when = <strong>{inSentence(deadline)}</strong>;
  if (openAttemptId)
    return (
      <Notice tone="warning">
        <Trans>Your clock is running, and your time is up at {when}.</Trans>
      </Notice>
    );
  const isCutShort = left < (withExtraTime(lobby) ?? 0);
  return (
    <Notice tone={isCutShort ? "warning" : "accent"}>
      {state === "scheduled" ? (
        <Trans>If you start as it opens, your time is up at {when}.</Trans>
      ) : (
        <Trans>If you start now, your time is up at {when}.</Trans>
      )}{" "}
      {isCutShort
        ? t`That gives you ${duration}, which is less than the time limit, because it closes then.`
        : t`That gives you ${duration}.`}
    </Notice>
  );
}
