import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Notice } from "../../platform/ui/Notice.tsx";
import { extraTimeText } from "../classrooms/extraTime.ts";
import type { Lobby } from "./exam.ts";
import { lateTerm } from "./late/LateNotice.tsx";
import { standing } from "./standing.ts";
import { moment, secondsBetween, span } from "./words.ts";
import "./Terms.css";

const withExtraTime = ({ durationS, extraTime }: Lobby) =>
  durationS ? Math.round((durationS * (100 + extraTime)) / 100) : undefined;

export function Terms({ lobby }: { lobby: Lobby }) {
  const { opensAt, closesAt, extraTime, attemptsLeft, mode, state, negativeMarking, tries, tryPenalty, showKeys } =
    lobby;
  const limit = withExtraTime(lobby);
  const terms = {
    Opens: state === "scheduled" && opensAt && moment(opensAt),
    Due: lobby.dueAt && moment(lobby.dueAt),
    Closes: closesAt && moment(closesAt),
    "Time limit": limit ? span(limit) : t`None`,
    "Your extra time": extraTime > 0 && lobby.hasExtraTime && `${extraTimeText(extraTime)}, included`,
    Attempts: mode === "exam" ? t`One` : typeof attemptsLeft === "number" ? `${attemptsLeft} left` : t`No limit`,
    "What counts": mode === "exercise" && (lobby.keep === "best" ? t`Your best attempt` : t`Your last attempt`),
    "Tries at each question": tries,
    "Each wrong check":
      tries && (tryPenalty > 0 ? t`Costs ${tryPenalty}% of the question’s points` : t`Costs no points`),
    "Right answers": showKeys && (showKeys === "close" ? t`Shown after the close` : t`Shown after each attempt`),
    "Access code": state === "scheduled" && lobby.room.needsCode && t`Given out in the room`,
    "Late work": lateTerm(lobby),
    "Wrong choices": negativeMarking && t`Can cost points`,
  };
  return (
    <dl className="terms">
      {Object.entries(terms).map(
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
  if (pausedAt)
    return (
      <Notice>
        <Trans>When it goes on, you will have {{ left: span(left) }}.</Trans>
      </Notice>
    );
  const until = <strong>{moment(deadline)}</strong>;
  if (openAttemptId)
    return (
      <Notice tone="warning">
        <Trans>Your clock is running, and your time is up at {until}.</Trans>
      </Notice>
    );
  const isCutShort = left < (withExtraTime(lobby) ?? 0);
  return (
    <Notice tone={isCutShort ? "warning" : "accent"}>
      {t`If you start`} {state === "scheduled" ? "as it opens" : "now"}
      <Trans>
        , your time is up at {until}. That gives you {{ left: span(left) }}
      </Trans>
      {isCutShort && ", which is less than the time limit, because it closes then"}.
    </Notice>
  );
}
