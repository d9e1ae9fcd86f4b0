import { plural, t } from "@lingui/core/macro";
import { hasTwoReadings } from "../../../bank/questions/Question.tsx";
import { NotYet, useRetried } from "../../../platform/api/useRetried.ts";
import { Excerpt } from "../../../platform/text/Excerpt.tsx";
import { Badge } from "../../../platform/ui/Badge.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Dialog, DialogActions } from "../../../platform/ui/Dialog.tsx";
import { List, Row as ListRow } from "../../../platform/ui/List.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { RetryNotice } from "../../../platform/ui/RetryNotice.tsx";
import { isUnsent, type Outbox } from "../answers/Outbox.ts";
import type { Attempt } from "../exam.ts";
import { countOf, type Standing, standingsIn } from "../files/standing.ts";
import { useFiles } from "../files/useFiles.ts";
import { handIn } from "./attempt.ts";
import { answeredIn, type Row } from "./rows.ts";
import { useUnreadable } from "./useUnreadable.ts";

interface LastLookProps {
  attempt: Attempt;
  rows: Row[];
  outbox: Outbox;
  onJump(position: number): void;
  onClose(): void;
}

const CONCERNS = {
  unanswered: t`Not answered`,
  partly: t`Partly answered`,
  wrong: t`Not right yet`,
  ambiguous: t`Say which number you mean`,
  unreadable: t`The algebra cannot be read`,
  flagged: t`Flagged`,
  refused: t`Cannot be saved`,
  setAside: t`Has another answer`,
  fileRefused: t`A file cannot be sent`,
  fileMissing: t`A file is missing`,
};

type Concern = keyof typeof CONCERNS;

function concernsOf(
  { item, payload, progress, flagged, slot, marks }: Row,
  isUnreadable: boolean,
  files: Standing[],
): Concern[] {
  const concerns: (Concern | false)[] = [
    progress === "not answered" && "unanswered",
    progress === "partly answered" && "partly",
    marks?.right === false && Boolean(item.checking?.triesLeft) && "wrong",
    hasTwoReadings(item, payload) && "ambiguous",
    isUnreadable && "unreadable",
    flagged && "flagged",
    Boolean(slot.refusal) && "refused",
    slot.setAside.length > 0 && "setAside",
    files.includes("refused") && "fileRefused",
    files.includes("missing") && "fileMissing",
  ];
  return concerns.filter((concern) => concern !== false);
}

const slotsOf = (outbox: Outbox) => [...outbox.getState().slots.values()];
const surprisesIn = (outbox: Outbox) =>
  slotsOf(outbox).reduce((sum, slot) => sum + slot.setAside.length + (slot.refusal ? 1 : 0), 0);

/** Nothing is handed in while an answer is on its way, or before the student has seen what became of it. */
async function saveAll(outbox: Outbox, seen: number) {
  await outbox.open();
  if (slotsOf(outbox).some((slot) => isUnsent(slot) && !slot.refusal)) {
    throw new NotYet(t`Some answers are not saved yet, so nothing was handed in. Check your connection.`);
  }
  if (surprisesIn(outbox) > seen)
    throw new Error(t`An answer was not saved as you gave it. Look at it before you hand in.`);
}

export function LastLook({ attempt, rows, outbox, onJump, onClose }: LastLookProps) {
  const files = useFiles();
  const beingSent = countOf(files, outbox.getState(), "sending", "held");
  const submit = useRetried(async (seen: number, isWanted) => {
    if (files.outbox.getState().preparing > 0)
      throw new NotYet(t`A file is still being added, so nothing was handed in.`);
    await saveAll(outbox, seen);
    // The student may have chosen to keep working while that took its time.
    if (isWanted()) await handIn(attempt.id);
  });
  const unreadable = useUnreadable(rows);
  const concerns = (row: Row) => concernsOf(row, unreadable.has(row), standingsIn(files, row.payload));
  const open = rows.filter((row) => concerns(row).length > 0);
  return (
    <Dialog title={t`A last look`} onClose={onClose}>
      <p>
        {t`You have answered ${{ answered: answeredIn(rows) }} of ${{ total: rows.length }}. Once you hand in, you cannot change anything.`}
      </p>
      {open.length > 0 && (
        <List>
          {open.map((row) => (
            <ListRow
              key={row.position}
              title={
                <Button small onClick={() => onJump(row.position)}>
                  {t`Question ${{ number: row.position }}`}
                </Button>
              }
              badges={concerns(row).map((concern) => (
                <Badge key={concern} tone={concern === "flagged" ? "neutral" : "warning"}>
                  {CONCERNS[concern]}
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
      <DialogActions>
        <Button onClick={onClose}>{t`Keep working`}</Button>
        <Button variant="primary" busy={submit.isBusy} onClick={() => submit.start(surprisesIn(outbox))}>
          {t`Hand in`}
        </Button>
      </DialogActions>
      {beingSent > 0 && (
        <Notice tone="warning">
          {plural(
            { count: beingSent },
            {
              one: "# file is still being sent. You can hand in now, but keep this page open until it has arrived.",
              other:
                "# files are still being sent. You can hand in now, but keep this page open until they have arrived.",
            },
          )}
        </Notice>
      )}
      <RetryNotice of={submit}>{t`Handing in is being tried again for as long as this stays open.`}</RetryNotice>
    </Dialog>
  );
}
