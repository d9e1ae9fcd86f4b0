import { plural, t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { useLocation } from "wouter";
import { api, asRepeated, reply, type Schemas } from "../../../platform/api/client.ts";
import { queryClient, refresh } from "../../../platform/api/queries.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { Choices } from "../../../platform/ui/Choices.tsx";
import { toast, toastFailure } from "../../../platform/ui/Toast.tsx";
import { useStored } from "../../../platform/ui/useStored.ts";
import { evaluationQuery } from "../../evaluations/evaluations.ts";
import { awaitsEntry, bySheet, entryAddress, paperAddress, sheetsQuery } from "../sheets.ts";
import { ClearButton } from "./ClearButton.tsx";
import { type Mode, Row } from "./Row.tsx";
import { Saver } from "./Saver.ts";
import { focusOn, focusQuestion, stopBefore } from "./stops.ts";

const MODES: { value: Mode; label: string }[] = [
  { value: "answers", label: t`Answers` },
  { value: "points", label: t`Points` },
];

const HINTS: Record<Mode, string> = {
  answers: t`Type letters for choices, and points for open answers. Enter goes on, and an empty box is left blank.`,
  points: t`Type each question’s points, or leave those empty and type its parts’. Enter goes on.`,
};

interface EntryFormProps {
  evaluationId: number;
  code: string;
  sheet: Schemas["EnteredSheet"];
  onReload(): void;
}

export function EntryForm({ evaluationId: id, code, sheet: { student, items }, onReload }: EntryFormProps) {
  const [, navigate] = useLocation();
  const [mode, setMode] = useStored<Mode>("localStorage", "paper entry", "answers");
  const [saver] = useState(
    () =>
      new Saver(items, (itemId, body) => {
        const params = { path: { id, code, itemId } };
        return reply(
          api.PUT("/app/api/evaluations/{id}/sheets/{code}/entries/{itemId}", { params, body, ...asRepeated() }),
        );
      }),
  );
  const standings = useSyncExternalStore(saver.subscribe, saver.standings);
  const entered = [...standings.values()].filter(({ isComplete }) => isComplete).length;
  const isFinished = student.attemptId !== null;

  useEffect(() => {
    const first = items.find(({ isComplete }) => !isComplete) ?? items[0];
    if (first) focusQuestion(first.question.id);
    async function leave() {
      await saver.flush();
      refresh(evaluationQuery(id).queryKey);
      const isLost = [...saver.standings().values()].some(({ state }) => state === "mistyped" || state === "refused");
      if (isLost) toast(t`Some of what you typed for ${{ name: student.name }} was not saved.`);
    }
    return () => void leave();
  }, [items, saver, id, student.name]);

  async function goOn({ finishes }: { finishes: boolean }) {
    await saver.flush();
    for (const [position, [itemId, { state, isComplete }]] of [...saver.standings()].entries()) {
      if (state === "saved" && (isComplete || !finishes)) continue;
      focusQuestion(itemId);
      const number = position + 1;
      throw new Error(
        state === "saved" ? t`Question ${number} is not entered yet.` : t`Question ${number} is not saved.`,
      );
    }
    if (finishes) {
      await reply(api.POST("/app/api/evaluations/{id}/sheets/{code}/finish", bySheet(id, code)));
      toast(t`The paper of ${{ name: student.name }} is finished, and counts.`);
    }
    const { students } = await queryClient.fetchQuery(sheetsQuery(id));
    const place = students.findIndex((other) => other.id === student.id);
    const next = [...students.slice(place + 1), ...students.slice(0, place)].find(awaitsEntry);
    navigate(next?.code ? entryAddress(id, next.code) : paperAddress(id));
  }
  const going = useMutation({ mutationFn: goOn, onError: toastFailure });

  return (
    <Card>
      <Choices
        legend={t`What you copy from the paper`}
        inline
        choices={MODES}
        value={mode}
        onChange={(to) => setMode(() => to)}
        hint={HINTS[mode]}
      />
      <div>
        <p className="entry-whose small">
          <strong>
            <bdi>{student.name}</bdi> · {code}
          </strong>
          <span className="muted">
            {isFinished
              ? t`This paper is finished. A correction counts at once.`
              : t`Entered: ${entered} of ${plural({ count: items.length }, { one: "# question", other: "# questions" })}`}
          </span>
        </p>
        <ol className="entry-rows">
          {items.map((item, position) => {
            const standing = standings.get(item.question.id);
            const number = position + 1;
            return standing && <Row key={item.question.id} {...{ item, number, mode, saver, standing, onReload }} />;
          })}
        </ol>
      </div>
      <div className="heading-row">
        <div className="cluster">
          <Button
            variant="primary"
            data-stop
            busy={going.isPending}
            onClick={() => going.mutate({ finishes: !isFinished })}
            onKeyDown={({ key, currentTarget }) => key === "ArrowUp" && focusOn(stopBefore(currentTarget))}
          >
            {isFinished ? t`Next paper` : t`Finish and go on`}
          </Button>
          {!isFinished && (
            <Button busy={going.isPending} onClick={() => going.mutate({ finishes: false })}>
              {t`Leave for later`}
            </Button>
          )}
        </div>
        <ClearButton evaluationId={id} code={code} student={student} before={saver.flush} />
      </div>
    </Card>
  );
}
