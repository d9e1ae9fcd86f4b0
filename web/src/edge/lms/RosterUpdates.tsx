import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { number } from "../../platform/language/format.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { classroomKey } from "../../teaching/classrooms/classrooms.ts";
import { changed } from "../../teaching/courses/courses.ts";

const ADDRESS = "/app/api/classrooms/{id}/lms/roster";
const REFRESH_MS = 15_000;
const REFRESH_WHILE_UPDATING_MS = 1000;

const statusQuery = (id: number) =>
  queryOptions({
    queryKey: classroomKey(id, "lms-roster"),
    queryFn: () => reply(api.GET(ADDRESS, byId(id))),
    refetchInterval: ({ state }) => (state.data?.isUpdating ? REFRESH_WHILE_UPDATING_MS : REFRESH_MS),
  });

function Latest({ status, hasActivities }: { status: Schemas["LmsRoster"]; hasActivities: boolean }) {
  const { isOffered, isUpdating, readAt, added, removed } = status;
  // Moodle offers its list only to a tool that has a saved activity in the course.
  if (!isOffered && !hasActivities)
    return t`Save an activity in the LMS and open it once. Students also join at their first click.`;
  if (!isOffered) return t`The LMS does not share its list of members, so each student joins at their first click.`;
  if (isUpdating) return t`Reading the LMS’s list…`;
  if (!readAt) return t`The LMS’s list has not been read yet.`;
  return (
    <>
      <Trans>
        Updated <Time at={readAt} />.
      </Trans>{" "}
      {added + removed > 0
        ? t`Students added: ${{ added: number(added) }}. Removed: ${{ removed: number(removed) }}.`
        : t`Nobody was added or removed.`}
    </>
  );
}

export function RosterUpdates({ classroomId, hasActivities }: { classroomId: number; hasActivities: boolean }) {
  const query = useQuery(statusQuery(classroomId));
  const { canUpdate, readAt } = query.data ?? {};
  useEffect(() => {
    if (readAt) void refresh(classroomKey(classroomId));
  }, [classroomId, readAt]);

  const update = () => changed(api.POST(ADDRESS, byId(classroomId)));
  return (
    <Card
      title={t`Roster from the LMS`}
      description={canUpdate && t`It follows the LMS by itself. Whoever leaves the course keeps their attempts.`}
      action={canUpdate && <ActionButton action={update}>{t`Update now`}</ActionButton>}
    >
      <Loaded query={query}>
        {(status) => (
          <>
            <p role="status">
              <Latest status={status} hasActivities={hasActivities} />
            </p>
            {status.problem && !status.isUpdating && (
              <Notice tone="warning">
                {status.problem} {status.willRetry && t`Quizhall will try again.`}
              </Notice>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
