import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { refreshPools } from "../../bank/pools/pools.ts";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { COURSES_KEY, changed } from "./courses.ts";

type Undo = Schemas["CourseUndo"];

/** Gives the words for its outcome. */
export async function bringBack(id: number, { id: undoId, kind, name }: Undo): Promise<string> {
  await changed(api.POST("/app/api/courses/{id}/undos/{undoId}", { params: { path: { id, undoId } } }));
  return kind === "staff" ? t`${name} is back.` : t`“${name}” is linked again.`;
}

interface UndosProps {
  courseId: number;
  kind: Undo["kind"];
  /** The button that had the focus is gone. */
  onBack(): void;
}

/** The staff or the links that were taken away lately, for an owner of the course. */
export function Undos({ courseId, kind, onBack }: UndosProps) {
  const all = useQuery({
    queryKey: [...COURSES_KEY, courseId, "undos"],
    queryFn: () => reply(api.GET("/app/api/courses/{id}/undos", byId(courseId))),
  });
  const undos = all.data?.filter((undo) => undo.kind === kind) ?? [];
  if (undos.length === 0) return null;

  async function undo(entry: Undo) {
    toast(await bringBack(courseId, entry).finally(refreshPools));
    onBack();
  }

  const row = (entry: Undo) => (
    <Row
      key={entry.id}
      title={entry.name}
      actions={
        <ActionButton small aria-label={t`Bring back ${{ name: entry.name }}`} action={() => undo(entry)}>
          {t`Bring back`}
        </ActionButton>
      }
    />
  );
  return (
    <Disclosure summary={t`Removed in the last 30 days (${{ count: undos.length }})`}>
      <List>{undos.map(row)}</List>
    </Disclosure>
  );
}
