import { plural } from "@lingui/core/macro";
import { Badge } from "../../platform/ui/Badge.tsx";
import type { Lobby } from "./exam.ts";

/** Where a student's appeals in these attempts stand. */
export function AppealBadges({ attempts }: Pick<Lobby, "attempts">) {
  const waiting = attempts.reduce((sum, { appealsWaiting }) => sum + appealsWaiting, 0);
  const answered = attempts.reduce((sum, { appealsAnswered }) => sum + appealsAnswered, 0);
  return (
    <>
      {waiting > 0 && <Badge>{plural({ count: waiting }, { one: "# appeal waits", other: "# appeals wait" })}</Badge>}
      {answered > 0 && (
        <Badge tone="accent">
          {plural({ count: answered }, { one: "# appeal is answered", other: "# appeals are answered" })}
        </Badge>
      )}
    </>
  );
}
