import { useMutation } from "@tanstack/react-query";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { List, Row as ListRow } from "../../../platform/ui/List.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { isUnsent, type Outbox } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { handIn } from "./attempt.ts";
import { answeredIn, type Row } from "./rows.ts";

interface LastLookProps {
  attempt: Attempt;
  rows: Row[];
  outbox: Outbox;
  onJump(position: number): void;
  onClose(): void;
}

function concerns({ progress, flagged, slot }: Row): string[] {
  return [
    progress === "not answered" && "Not answered",
    progress === "partly answered" && "Partly answered",
    flagged && "Flagged",
    slot.refusal && "Cannot be saved",
    slot.setAside.length > 0 && "Has another answer",
  ].filter((concern) => typeof concern === "string");
}

/** Nothing is handed in while an answer is on its way, or before the student has seen what became of it. */
async function saveAll(outbox: Outbox) {
  const slots = () => [...outbox.getState().slots.values()];
  const surprises = () => slots().reduce((sum, slot) => sum + slot.setAside.length + (slot.refusal ? 1 : 0), 0);
  const before = surprises();
  await outbox.open();
  if (slots().some((slot) => isUnsent(slot) && !slot.refusal)) {
    throw new Error("Some answers are not saved yet, so nothing was handed in. Check your connection, and try again.");
  }
  if (surprises() > before) throw new Error("An answer was not saved as you gave it. Look at it before you hand in.");
}

export function LastLook({ attempt, rows, outbox, onJump, onClose }: LastLookProps) {
  const submit = useMutation({ mutationFn: () => saveAll(outbox).then(() => handIn(attempt.id)) });
  const open = rows.filter((row) => concerns(row).length > 0);
  return (
    <Dialog title="A last look" onClose={onClose}>
      <p>
        You have answered {answeredIn(rows)} of {rows.length}. Once you hand in, you cannot change anything.
      </p>
      {open.length > 0 && (
        <List>
          {open.map((row) => (
            <ListRow
              key={row.position}
              title={
                <Button small onClick={() => onJump(row.position)}>
                  Question {row.position}
                </Button>
              }
              badges={concerns(row).map((concern) => (
                <Badge key={concern} tone={concern === "Flagged" ? "neutral" : "warning"}>
                  {concern}
                </Badge>
              ))}
            >
              <span className="exam-excerpt">
                <Excerpt of={{ excerpt: row.item.view.prompt, format: row.item.format }} />
              </span>
            </ListRow>
          ))}
        </List>
      )}
      {submit.error && <Notice tone="danger">{submit.error.message}</Notice>}
      <DialogActions>
        <Button onClick={onClose}>Keep working</Button>
        <Button variant="primary" busy={submit.isPending} onClick={() => submit.mutate()}>
          Hand in
        </Button>
      </DialogActions>
    </Dialog>
  );
}
