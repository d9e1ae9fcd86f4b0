import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import type { Question } from "../../bank/editor/work.ts";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { toast } from "../../platform/ui/Toast.tsx";

const ROUTE = "/app/api/questions/{id}/own-regrade";

export const previewRegrade = (questionId: number) => reply(api.GET(ROUTE, byId(questionId)));

interface RegradeDialogProps {
  questionId: number;
  offer: Schemas["OwnRegrade"];
  onDone(): unknown;
  onClose(): void;
}

export function RegradeDialog({ questionId, offer, onDone, onClose }: RegradeDialogProps) {
  async function regrade() {
    const { changed } = await reply(api.POST(ROUTE, byId(questionId)));
    await onDone();
    toast(plural({ count: changed }, { one: "Regraded # answer.", other: "Regraded # answers." }));
  }
  return (
    <FormDialog title={t`Regrade your past answers?`} action={t`Regrade`} onSubmit={regrade} onClose={onClose}>
      <p>
        {plural(
          { count: offer.changed },
          {
            one: "The question is saved, and its new key grades # past answer of yours differently.",
            other: "The question is saved, and its new key grades # past answers of yours differently.",
          },
        )}
      </p>
      {offer.nowRight > 0 && (
        <p>
          {plural(
            { count: offer.nowRight },
            { one: "# answer would now be right.", other: "# answers would now be right." },
          )}
        </p>
      )}
      {offer.nowWrong > 0 && (
        <p>
          {plural(
            { count: offer.nowWrong },
            { one: "# answer would no longer be right.", other: "# answers would no longer be right." },
          )}
        </p>
      )}
      <p className="muted small">{t`Your scores and your schedule follow. Nobody else’s answers change.`}</p>
    </FormDialog>
  );
}

/** For the editor. It shows once a key has been published that grades the author's own practice differently. */
export function RegradeButton({ question: { id, version } }: { question: Question }) {
  const { data: offer, refetch } = useQuery({
    queryKey: ["own regrade", id, version],
    queryFn: () => previewRegrade(id),
    enabled: version > 1,
    gcTime: 0,
  });
  if (!offer?.changed) return null;
  return (
    <DialogButton
      small
      dialog={(close) => <RegradeDialog questionId={id} offer={offer} onDone={refetch} onClose={close} />}
    >
      {t`Regrade your practice`}
    </DialogButton>
  );
}
