import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { serverNow } from "../../../platform/api/clock.ts";
import { dateOf, wallTimeOf } from "../../../platform/text/wallTime.ts";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../../platform/ui/FormDialog.tsx";
import { instantOf, TimeField } from "../../../platform/ui/TimeField.tsx";
import { zoneOf } from "../../courses/timeZone.ts";
import { appealCountsQuery, appealsAddress, refreshAppeals, showsQuestions } from "../appeals.ts";
import type { Evaluation } from "../evaluations.ts";

const USUAL_DAYS = 7;

export async function setAppealPeriod({ id }: Evaluation, appealsUntil: string | null) {
  await reply(api.PUT("/app/api/evaluations/{id}/appeal-period", { ...byId(id), body: { appealsUntil } }));
  await refreshAppeals(id);
}

interface AppealPeriodDialogProps {
  evaluation: Evaluation;
  title: string;
  action: string;
  /** The end of a period that is running. */
  until?: string;
  onSubmit(until: string): Promise<unknown>;
  onClose(): void;
}

export function AppealPeriodDialog({ evaluation, until, onSubmit, ...dialog }: AppealPeriodDialogProps) {
  const zone = zoneOf(evaluation);
  const usual = () => `${dateOf(new Date(serverNow()).toISOString(), zone).add({ days: USUAL_DAYS })}T23:59`;
  const [time, setTime] = useState(() => wallTimeOf(until, zone) || usual());
  return (
    <FormDialog {...dialog} onSubmit={async () => onSubmit(instantOf("appealsUntil", time, zone))}>
      <p>{t`A student can contest each question once, with a reason. An owner replies, and may change the points.`}</p>
      <TimeField label={t`Appeals until`} name="appealsUntil" required zone={zone} value={time} onChange={setTime} />
    </FormDialog>
  );
}

/** For results that were released without a period. One that has a period is changed on its Appeals tab. */
export function AllowAppeals({ evaluation }: { evaluation: Evaluation }) {
  const [, navigate] = useLocation();
  const counts = useQuery(appealCountsQuery(evaluation)).data;
  if (!counts || counts.appealsUntil || counts.waiting + counts.answered > 0 || !showsQuestions(evaluation))
    return null;
  const allow = (until: string) =>
    setAppealPeriod(evaluation, until).then(() => navigate(appealsAddress(evaluation.id)));
  return (
    <DialogButton
      variant="quiet"
      dialog={(close) => (
        <AppealPeriodDialog
          evaluation={evaluation}
          title={t`Allow appeals`}
          action={t`Allow`}
          onSubmit={allow}
          onClose={close}
        />
      )}
    >
      {t`Allow appeals`}
    </DialogButton>
  );
}
