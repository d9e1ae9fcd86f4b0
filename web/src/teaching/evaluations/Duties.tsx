import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useMe } from "../../identity/account/session.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import type { Tone } from "../../platform/ui/Icon.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import { evaluationAddress, gradingAddress, resultsAddress, timesOf } from "./evaluations.ts";

type Duty = Schemas["Duty"];

interface Step {
  /** The lowest comes first. */
  rank: number;
  state: string;
  tone: Tone;
  action: string;
  href: string;
}

export function useDuties() {
  const { credential, role } = useMe();
  return useQuery({
    queryKey: ["evaluations", "duties"],
    queryFn: () => reply(api.GET("/app/api/me/duties")),
    enabled: credential === "browser" && role !== "student",
  });
}

function stepOf({ evaluation: { id, state, mode, nextOpening }, role, ungraded }: Duty): Step {
  if (state === "draft")
    return { rank: 6, state: t`Draft`, tone: "neutral", action: t`Prepare it`, href: evaluationAddress(id) };
  const isLive = state === "running" || state === "paused";
  const live = {
    state: state === "paused" ? t`Paused` : t`Under way`,
    action: t`Follow it live`,
    href: evaluationAddress(id, "live"),
  };
  // An exercise may run for weeks, and its answers are graded meanwhile.
  if (isLive && mode === "exam") return { ...live, rank: 0, tone: "accent" };
  if (ungraded > 0) {
    const waiting = plural({ count: ungraded }, { one: "# answer to grade", other: "# answers to grade" });
    return { rank: 1, state: waiting, tone: "warning", action: t`Grade answers`, href: gradingAddress(id) };
  }
  if (isLive) return { ...live, rank: 4, tone: "neutral" };
  if (state === "scheduled" || nextOpening) {
    return { rank: 3, state: t`Coming up`, tone: "neutral", action: t`Look it over`, href: evaluationAddress(id) };
  }
  const results = { action: t`Check the results`, href: resultsAddress(id) };
  return role === "owner"
    ? { ...results, rank: 2, state: t`Not released yet`, tone: "warning" }
    : { ...results, rank: 5, state: t`An owner releases it`, tone: "neutral" };
}

/** For the home page. It draws nothing unless an evaluation needs this person. */
export function Duties({ duties }: { duties: Duty[] }) {
  if (duties.length === 0) return null;
  const steps = duties.map((duty) => ({ duty, step: stepOf(duty) })).sort((a, b) => a.step.rank - b.step.rank);
  return (
    <Card title={t`Next in your courses`}>
      <ShowMore items={steps}>
        {(shown) => (
          <List>
            {shown.map(({ duty, step }) => (
              <DutyRow key={duty.evaluation.id} duty={duty} step={step} />
            ))}
          </List>
        )}
      </ShowMore>
    </Card>
  );
}

function DutyRow({
  duty: { evaluation, courseName, classroomName, working, ended },
  step,
}: {
  duty: Duty;
  step: Step;
}) {
  const times = evaluation.state === "closed" && !evaluation.nextOpening ? [] : timesOf(evaluation);
  return (
    <Row
      title={evaluation.title}
      badges={<Badge tone={step.tone}>{step.state}</Badge>}
      actions={
        <LinkButton href={step.href}>
          {step.action}
          <span className="visually-hidden">: {evaluation.title}</span>
        </LinkButton>
      }
    >
      <span>
        <bdi>{courseName}</bdi>, <bdi>{classroomName}</bdi>
      </span>
      {evaluation.state === "running" && (
        <span>{t`${{ working: number(working) }} working, ${{ ended: number(ended) }} finished`}</span>
      )}
      {times.map((time) => (
        <span key={time}>{time}</span>
      ))}
    </Row>
  );
}
