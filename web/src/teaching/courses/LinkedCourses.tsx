import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { type Pool, poolKey } from "../../bank/pools/pools.ts";
import { useMe } from "../../identity/account/session.ts";
import { api, byId, reply } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { coursesQuery, isOwner } from "./courses.ts";
import { LINK_MODE_NAMES } from "./LinkPoolDialog.tsx";
import { UnlinkButton } from "./UnlinkButton.tsx";

/** A row for each course whose staff have the quiz. Its owner may have left that staff, and can still take it back. */
export function LinkedCourses({ pool, onGone }: { pool: Pool; onGone(): void }) {
  const isOwn = useMe().id === pool.ownerId;
  const courses = useQuery({
    queryKey: poolKey(pool.id, "courses"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/courses", byId(pool.id))),
  });

  const { data: own, isPending } = useQuery(coursesQuery);

  return courses.data?.map(({ id, name, mode }) => (
    <Row
      key={id}
      title={name}
      badges={<Badge>{LINK_MODE_NAMES[mode]}</Badge>}
      actions={
        isOwn &&
        !isPending && (
          <UnlinkButton
            course={{ id, name }}
            pool={pool}
            of={name}
            canUndo={Boolean(own?.some((course) => course.id === id && isOwner(course)))}
            onGone={onGone}
          />
        )
      }
    >
      {t`The course’s staff`}
    </Row>
  ));
}
