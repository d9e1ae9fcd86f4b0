import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { rosterQuery, type Student } from "../../classrooms/roster/students.ts";
import { listed } from "../../exam/words.ts";
import type { SittingPartProps } from "./SittingDialogs.tsx";
import { type Audience, audienceQuery, isAmong } from "./sittings.ts";

export function described(audience: Audience | null, roster: Student[]): string {
  if (!audience) return t`It is for everyone in the classroom.`;
  const named = roster.filter(({ id }) => audience.studentIds.includes(id)).map(({ name }) => name);
  const size = roster.filter((student) => isAmong(audience, student)).length;
  if (size === 0) return t`It is for nobody who is on the roster now.`;
  const names = listed([...audience.groups, ...named]);
  return t`It is for ${{ chosen: number(size) }} of ${plural({ count: roster.length }, { one: "# student", other: "# students" })}: ${names}.`;
}

export function AudienceLine({ evaluation, classroomId, onTask }: SittingPartProps) {
  const audience = useQuery(audienceQuery(evaluation.id));
  const roster = useQuery(rosterQuery(classroomId));
  return (
    <div className="sitting-part heading-row">
      <div className="stack tight">
        <h3>{t`Who it is for`}</h3>
        <Loaded query={roster}>
          {(roster) => (
            <Loaded query={audience}>
              {(audience) => <p className="muted small">{described(audience, roster)}</p>}
            </Loaded>
          )}
        </Loaded>
      </div>
      {evaluation.state !== "released" && (
        <Button small onClick={() => onTask({ kind: "audience" })}>
          {t`Choose students`}
        </Button>
      )}
    </div>
  );
}
