import { plural, t } from "@lingui/core/macro";
import { useRef, useState } from "react";
import { toastWithUndo } from "../../../bank/pools/undo.ts";
import { moved } from "../../../bank/questions/shared/lists.ts";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { PickerDialog } from "../../courses/picker/PickerDialog.tsx";
import type { Evaluation, InCourse } from "../evaluations.ts";
import { DrawDialog } from "./DrawDialog.tsx";
import { type ItemEdits, ItemRow } from "./ItemRow.tsx";
import {
  addQuestions,
  editItems,
  type Item,
  isBehind,
  isIrreplaceable,
  keysOf,
  mayEditItems,
  questionCountOf,
} from "./items.ts";
import "./items.css";

export default function ItemsTab(subject: InCourse) {
  const { evaluation } = subject;
  const { id, items, hasBegun } = evaluation;
  const heading = useRef<HTMLHeadingElement>(null);
  const [announcement, announce] = useState("");
  const mayEdit = mayEditItems(evaluation);
  const behind = items.filter((item) => isBehind(item) && !item.question?.corrected);
  const [asking, ask] = useState<{ title: string; action: string; loss: string; go(): unknown }>();
  const keys = keysOf(items);

  const edit = (change: (items: Item[]) => Item[]) => editItems(id, change).catch(toastFailure);

  function renew(renewed: Item[]) {
    heading.current?.focus({ preventScroll: true });
    editItems(id, (items) => items, renewed).catch(toastFailure);
  }

  function editsOf(item: Item, key = ""): ItemEdits {
    // Edits can come faster than the page is drawn, so each looks its item up anew.
    const at = (change: (items: Item[], position: number, item: Item) => Item[]) => (items: Item[]) => {
      const position = keysOf(items).indexOf(key);
      const found = items[position];
      return found ? change(items, position, found) : items;
    };
    return {
      change: (changes) => edit(at((items, position, item) => items.with(position, { ...item, ...changes }))),
      move: (by) =>
        edit(
          at((items, position) => {
            const to = Math.max(0, Math.min(position + by, items.length - 1));
            announce(t`Moved to place ${{ position: to + 1 }} of ${{ total: items.length }}.`);
            return moved(items, position, to);
          }),
        ),
      renew() {
        const loss = t`This evaluation has its own correction of that question. The quiz’s version takes its place.`;
        const go = () => renew([item]);
        if (item.question?.corrected) ask({ title: t`Use the newer version?`, action: t`Use it`, loss, go });
        else go();
      },
      remove() {
        const position = items.indexOf(item);
        const putBack = () => editItems(id, (items) => items.toSpliced(position, 0, item)).then(() => t`It is back.`);
        const takeOut = () =>
          editItems(
            id,
            at((items, position) => items.toSpliced(position, 1)),
          );
        if (isIrreplaceable(item, evaluation)) {
          const loss = t`This evaluation’s own copy differs from what the quiz has now, and cannot be brought back.`;
          return ask({ title: t`Remove item ${{ position: position + 1 }}?`, action: t`Remove`, loss, go: takeOut });
        }
        heading.current?.focus({ preventScroll: true });
        takeOut().then(() => toastWithUndo(t`Item ${{ position: position + 1 }} is removed.`, putBack), toastFailure);
      },
    };
  }

  return (
    <Card
      title={t`Questions`}
      description={tallyOf(evaluation)}
      headingRef={heading}
      action={mayEdit && <Adding {...subject} />}
    >
      {hasBegun && (
        <Notice>{t`A student has begun, so these cannot change. Regrade or neutralise one under Grading.`}</Notice>
      )}
      {mayEdit && behind.length > 1 && (
        <Notice tone="accent">
          <div className="heading-row">
            <p>
              {plural(
                { count: behind.length },
                {
                  one: "# question has been edited in its quiz since it was added.",
                  other: "# questions have been edited in their quizzes since they were added.",
                },
              )}
            </p>
            <Button small onClick={() => renew(behind)}>
              {t`Use the newer versions`}
            </Button>
          </div>
        </Notice>
      )}
      {items.length === 0 ? (
        <EmptyState icon="cards" title={t`No questions yet`}>
          {t`Pick them from the course’s quizzes, or let each student draw their own from a category.`}
        </EmptyState>
      ) : (
        <ol className="list">
          {items.map((item, position) => (
            <ItemRow
              key={keys[position]}
              evaluationId={id}
              item={item}
              position={position}
              total={items.length}
              edits={mayEdit ? editsOf(item, keys[position]) : undefined}
            />
          ))}
        </ol>
      )}
      {asking && (
        <FormDialog
          title={asking.title}
          action={asking.action}
          danger
          onSubmit={async () => asking.go()}
          onClose={() => ask(undefined)}
        >
          <p>{asking.loss}</p>
        </FormDialog>
      )}
      <p className="visually-hidden" aria-live="polite">
        {announcement}
      </p>
    </Card>
  );
}

function tallyOf({ items, maximum, shuffleItems }: Evaluation): string | undefined {
  if (items.length === 0) return undefined;
  const sum = (of: (item: Item) => number) => items.reduce((sum, item) => sum + of(item) * questionCountOf(item), 0);
  const bonus = sum(({ bonus, neutralised, points }) => (bonus && !neutralised ? points : 0));
  const facts = [
    plural({ count: sum(() => 1) }, { one: "# question", other: "# questions" }),
    bonus > 0
      ? t`${plural({ count: maximum }, { one: "# point", other: "# points" })} and ${{ bonus: number(bonus) }} as a bonus`
      : plural({ count: maximum }, { one: "# point", other: "# points" }),
    shuffleItems && t`Shuffled for each student`,
  ];
  return facts.filter(Boolean).join(" · ");
}

function Adding({ course, evaluation }: InCourse) {
  const picker = (close: () => void) => (
    <PickerDialog
      course={course}
      title={t`Add questions`}
      action={(count) =>
        count === 0 ? t`Add questions` : plural(count, { one: "Add # question", other: "Add # questions" })
      }
      taken={evaluation.items.flatMap(({ question }) => (question ? [question.id] : []))}
      onSubmit={(questionIds) => addQuestions(evaluation.id, questionIds)}
      onClose={close}
    />
  );
  return (
    <div className="cluster">
      <DialogButton dialog={(close) => <DrawDialog course={course} evaluation={evaluation} onClose={close} />}>
        {t`Add a random draw`}
      </DialogButton>
      <DialogButton variant={evaluation.maximum === 0 ? "primary" : "secondary"} icon="plus" dialog={picker}>
        {t`Add questions`}
      </DialogButton>
    </div>
  );
}
