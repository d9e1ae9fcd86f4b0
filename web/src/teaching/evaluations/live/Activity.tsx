import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { moment, span } from "../../exam/words.ts";
import type { LiveStudent } from "./live.ts";

type Attempt = NonNullable<LiveStudent["attempt"]>;

const REFRESH_MS = 5000;

/** A page says that it was left at once, and for how long only when the student is back. */
const absence = (seconds: number) =>
  seconds > 0 ? t`Left the page for ${{ duration: span(seconds) }}` : t`Left the page`;

/** A sentence on its moves between devices, and one on its absences, if it has any. */
export function summaries({ moves, absences }: Attempt, zone: string): string[] {
  const said = [];
  if (moves) {
    const last = moment(moves.lastAt, zone);
    said.push(
      moves.count === 1
        ? t`Moved to another device (${last})`
        : t`Moved between devices ${plural({ count: moves.count }, { one: "# time", other: "# times" })} (last ${last})`,
    );
  }
  if (absences) {
    const last = moment(absences.last.leftAt, zone);
    said.push(
      absences.count === 1
        ? `${absence(absences.seconds)} (${last})`
        : t`Left the page ${plural({ count: absences.count }, { one: "# time", other: "# times" })}, for ${{ duration: span(absences.seconds) }} in all (last ${last})`,
    );
  }
  return said;
}

interface ActivityDialogProps {
  name: string;
  attemptId: number;
  zone: string;
  onClose(): void;
}

export function ActivityDialog({ name, attemptId, zone, onClose }: ActivityDialogProps) {
  const events = useQuery({
    queryKey: ["attempt-activity", attemptId],
    queryFn: () => reply(api.GET("/app/api/attempts/{id}/activity", byId(attemptId))),
    select: ({ moves, absences }) =>
      [
        ...moves.map((at) => ({ at, what: t`Moved to another device` })),
        ...absences.map(({ leftAt, seconds }) => ({ at: leftAt, what: absence(seconds) })),
      ]
        .map((event, id) => ({ ...event, id }))
        .sort((one, other) => Date.parse(other.at) - Date.parse(one.at)),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  return (
    <Dialog title={t`Activity of ${name}`} onClose={onClose}>
      <p className="muted">
        {t`A notification, a locked screen or an empty battery can cause these too. None of them changes a grade.`}
      </p>
      <Loaded query={events}>
        {(events) => (
          <ShowMore items={events} first={20}>
            {(shown) => (
              <ul className="live-events">
                {shown.map(({ id, at, what }) => (
                  <li key={id}>
                    <time dateTime={at} className="muted">
                      {moment(at, zone)}
                    </time>
                    {what}
                  </li>
                ))}
              </ul>
            )}
          </ShowMore>
        )}
      </Loaded>
    </Dialog>
  );
}
