import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { partLabel } from "../../../bank/questions/shared/letter.ts";
import { api, reply } from "../../../platform/api/client.ts";
import { Dialog } from "../../../platform/ui/Dialog.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import type { Gradable } from "../grading.ts";
import { CriteriaEditor } from "./CriteriaEditor.tsx";

interface CriteriaButtonProps {
  evaluationId: number;
  item: Gradable;
  /** Resolves once the page shows the answers' new points. */
  onChanged(): unknown;
}

export function CriteriaButton(props: CriteriaButtonProps) {
  const { isOpen, part, marking } = props.item;
  if (!isOpen) return null;
  const dialog = (close: () => void) => (
    <Dialog title={part === null ? t`Criteria` : t`Criteria of part ${{ part: partLabel(part) }}`} onClose={close}>
      <AsTheyStand {...props} onDone={close} />
    </Dialog>
  );
  return (
    <DialogButton small dialog={dialog}>
      {marking?.ticking?.criteria.length ? t`Change the criteria` : t`Add criteria`}
    </DialogButton>
  );
}

function AsTheyStand({ evaluationId, item: { id, part }, ...rest }: CriteriaButtonProps & { onDone(): void }) {
  const path = { id: evaluationId, itemId: id };
  const params = { path, query: { part: part ?? undefined } };
  const query = useQuery({
    queryKey: ["criteria", id, part],
    queryFn: () => reply(api.GET("/app/api/evaluations/{id}/questions/{itemId}/criteria", { params })),
    staleTime: Infinity,
    gcTime: 0,
  });
  return <Loaded query={query}>{(read) => <CriteriaEditor {...{ path, part, read }} {...rest} />}</Loaded>;
}
