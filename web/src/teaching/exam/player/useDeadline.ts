import { useEffect, useState } from "react";
import { serverNow } from "../../../platform/api/clock.ts";
import type { Outbox } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { isRunning, poll } from "./attempt.ts";

const LAST_MOMENTS_MS = 5000;
/** A little more than the server's grace, after which it can say that the attempt has ended. */
const ASK_EVERY_MS = 3500;

export type Phase = "plenty" | "last moments" | "up";

/** How near the deadline is. At it, whatever is unsent goes out, and the server is asked until it has ended the attempt. */
export function useDeadline(attempt: Attempt, outbox: Outbox): Phase {
  const { id } = attempt;
  const deadline = isRunning(attempt) && attempt.deadline ? Date.parse(attempt.deadline) : Infinity;
  const phaseNow = (): Phase => {
    const left = deadline - serverNow();
    return left <= 0 ? "up" : left <= LAST_MOMENTS_MS ? "last moments" : "plenty";
  };
  const [, redraw] = useState(phaseNow);
  const phase = phaseNow();

  useEffect(() => {
    const timer = setInterval(() => redraw(phaseNow()), 100);
    return () => clearInterval(timer);
  });

  useEffect(() => {
    if (phase === "plenty") return;
    outbox.flush({ overtake: true });
    const timers = [setInterval(() => outbox.getState().isHeld && outbox.flush(), 500)];
    if (phase === "up") timers.push(setInterval(() => poll(id), ASK_EVERY_MS));
    // Past the grace, hurrying helps no more.
    const calm = setTimeout(() => clearInterval(timers[0]), phase === "up" ? ASK_EVERY_MS : LAST_MOMENTS_MS);
    return () => {
      timers.forEach(clearInterval);
      clearTimeout(calm);
    };
  }, [phase, outbox, id]);

  return phase;
}
