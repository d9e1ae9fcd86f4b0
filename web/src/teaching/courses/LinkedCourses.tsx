import { useQuery } from "@tanstack/react-query";
import { type Pool, poolKey, refreshPools } from "../../bank/pools/pools.ts";
import { useMe } from "../../identity/account/session.ts";
import { api, byId, reply } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Row } from "../../platform/ui/List.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { changed } from "./courses.ts";
import { LINK_MODE_NAMES } from "./LinkPoolDialog.tsx";

/** A row for each course whose staff have the quiz. Its owner may have left that staff, and can still take it back. */
export function LinkedCourses({ pool, onGone }: { pool: Pool; onGone(): void }) {
  const isOwn = useMe().id === pool.ownerId;
  const courses = useQuery({
    queryKey: poolKey(pool.id, "courses"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/courses", byId(pool.id))),
  });

  async function unlink(id: number, name: string) {
    await changed(api.DELETE("/app/api/courses/{id}/pools/{poolId}", { params: { path: { id, poolId: pool.id } } }));
    await refreshPools();
    onGone();
    toast(`The staff of ${name} no longer have this quiz.`);
  }

  return courses.data?.map(({ id, name, mode }) => (
    <Row
      key={id}
      title={name}
      badges={<Badge>{LINK_MODE_NAMES[mode]}</Badge>}
      actions={
        isOwn && (
          <ActionButton variant="danger" small aria-label={`Unlink ${name}`} action={() => unlink(id, name)}>
            Unlink
          </ActionButton>
        )
      }
    >
      The course’s staff
    </Row>
  ));
}
