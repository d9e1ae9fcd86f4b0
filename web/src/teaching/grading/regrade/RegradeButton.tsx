import { useQuery } from "@tanstack/react-query";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { mayGrade } from "../../evaluations/evaluations.ts";
import { type Evaluation, fetchAnswers, itemOf } from "../grading.ts";
import { Regrading } from "./Regrading.tsx";

interface RegradeButtonProps {
  evaluation: Evaluation;
  question: { id: number; itemId: number; likelyKey?: string | null };
}

export function RegradeButton({ evaluation, question }: RegradeButtonProps) {
  const title = `Regrade question ${itemOf(evaluation, question.itemId).number}`;
  if (!mayGrade(evaluation)) return null;
  const dialog = (close: () => void) => (
    <Dialog title={title} onClose={close}>
      <AsItStands evaluation={evaluation} question={question} onDone={close} />
    </Dialog>
  );
  return (
    <DialogButton small aria-label={title} dialog={dialog}>
      Regrade
    </DialogButton>
  );
}

function AsItStands({ evaluation, question, onDone }: RegradeButtonProps & { onDone(): void }) {
  const query = useQuery({
    queryKey: ["regraded question", question.id],
    queryFn: () => fetchAnswers(evaluation.id, question.id, { offset: 0, limit: 0 }),
    staleTime: Infinity,
    gcTime: 0,
  });
  return <Loaded query={query}>{({ content }) => <Regrading {...{ evaluation, question, content, onDone }} />}</Loaded>;
}
