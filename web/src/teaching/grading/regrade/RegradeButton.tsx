import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { askedQuery, mayGrade } from "../../evaluations/evaluations.ts";
import { type Evaluation, itemOf } from "../grading.ts";
import { Regrading } from "./Regrading.tsx";

interface RegradeButtonProps {
  evaluation: Evaluation;
  question: { id: number; itemId: number; likelyKey?: string | null };
}

export function RegradeButton({ evaluation, question }: RegradeButtonProps) {
  const title = t`Regrade question ${{ number: itemOf(evaluation, question.itemId).number }}`;
  if (!mayGrade(evaluation)) return null;
  const dialog = (close: () => void) => (
    <Dialog title={title} onClose={close}>
      <AsItStands evaluation={evaluation} question={question} onDone={close} />
    </Dialog>
  );
  return (
    <DialogButton small aria-label={title} dialog={dialog}>
      {t`Regrade`}
    </DialogButton>
  );
}

function AsItStands({ evaluation, question, onDone }: RegradeButtonProps & { onDone(): void }) {
  // What is being edited must stay the question that was read, for the server to tell if a colleague was faster.
  const query = useQuery({
    ...askedQuery(evaluation.id, question.id),
    queryKey: ["regrading", question.id],
    staleTime: Infinity,
  });
  return <Loaded query={query}>{(asked) => <Regrading {...{ evaluation, question, asked, onDone }} />}</Loaded>;
}
