import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, reply } from "../../../platform/api/client.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { type Evaluation, itemOf, type Task } from "../grading.ts";
import { WrongAnswers } from "./WrongAnswers.tsx";

interface WrongAnswersButtonProps {
  evaluation: Evaluation;
  question: Pick<Task, "id" | "itemId" | "type">;
}

const MAY_HAVE_GROUPS: Task["type"][] = ["short", "cloze", "parts"];

export function WrongAnswersButton({ evaluation, question }: WrongAnswersButtonProps) {
  if (!MAY_HAVE_GROUPS.includes(question.type)) return null;
  const title = t`Wrong answers to question ${{ number: itemOf(evaluation, question.itemId).number }}`;
  const dialog = (close: () => void) => (
    <Dialog title={title} onClose={close}>
      <AsTheyStand evaluation={evaluation} question={question} />
    </Dialog>
  );
  return (
    <DialogButton small aria-label={title} dialog={dialog}>
      {t`Wrong answers`}
    </DialogButton>
  );
}

function AsTheyStand({ evaluation, question }: WrongAnswersButtonProps) {
  const params = { path: { id: evaluation.id, itemId: question.id } };
  // It is not read again after a press, so that no row moves under the finger.
  const query = useQuery({
    queryKey: ["wrong answers", question.id],
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/questions/{itemId}/wrong-answers", { params })),
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(wrong) => (
        <WrongAnswers
          key={query.dataUpdatedAt}
          {...{ evaluation, wrong }}
          questionId={question.id}
          onReload={() => query.refetch()}
        />
      )}
    </Loaded>
  );
}
