import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { each } from "../../../../bank/questions/shared/lists.ts";
import { api, reply } from "../../../../platform/api/client.ts";
import { Button } from "../../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../../platform/ui/Dialog.tsx";
import { List } from "../../../../platform/ui/List.tsx";
import { Loaded } from "../../../../platform/ui/Loaded.tsx";
import { Time } from "../../../../platform/ui/Time.tsx";
import { entryText, gradebookKey } from "../gradebook.ts";
import type { Cell } from "./useEntry.ts";

interface EntryDialogProps {
  cell: Cell;
  /** A phone's keypad has no letters, so the two words have buttons. */
  set?(text: string): void;
  onClose(): void;
}

export function EntryDialog({ cell: { classroomId: id, column, student, held }, set, onClose }: EntryDialogProps) {
  const params = { path: { id, columnId: column.id, studentId: student.id } };
  const history = useQuery({
    queryKey: gradebookKey(id, "history", column.id, student.id, held),
    queryFn: () =>
      reply(api.GET("/app/api/classrooms/{id}/columns/{columnId}/entries/{studentId}/history", { params })),
    gcTime: 0,
  });
  const mark = (word: string) => () => {
    set?.(word);
    onClose();
  };
  return (
    <Dialog title={t`${{ column: column.title }} of ${{ student: student.name }}`} onClose={onClose}>
      <Loaded query={history}>
        {(changes) => (
          <>
            <List>
              {each(changes, ({ entry, graderName: grader, changedAt }) => (
                <li className="small">
                  {entry === null ? t`${grader} emptied it` : t`${grader} typed “${{ entry: entryText(entry) }}”`}{" "}
                  <span className="muted">
                    <Time at={changedAt} exact />
                  </span>
                </li>
              ))}
              {changes.length === 0 && <li className="muted small">{t`Nothing has been typed yet.`}</li>}
            </List>
            {set && (
              <DialogActions>
                <Button onClick={mark("absent")}>{t`Mark as absent`}</Button>
                <Button onClick={mark("excused")}>{t`Excuse`}</Button>
              </DialogActions>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
