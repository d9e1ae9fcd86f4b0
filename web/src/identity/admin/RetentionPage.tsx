import { plural, t } from "@lingui/core/macro";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { refresh } from "../../platform/api/queries.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { AdminPage } from "./AdminPage.tsx";

type Retention = Schemas["Retention"];
type Periods = Retention["periods"];

const YEAR = 365;
const USUAL_DAYS = [90, 180, ...[1, 2, 3, 5, 10].map((years) => years * YEAR)];

const retentionQuery = queryOptions({
  queryKey: ["retention"],
  queryFn: () => reply(api.GET("/app/api/admin/retention")),
});

const put = (body: Periods, dryRun: boolean) =>
  reply(api.PUT("/app/api/admin/retention", { body, params: { query: { dryRun } } }));

async function save(periods: Periods) {
  const saved = (await put(periods, false)).periods;
  await refresh(retentionQuery.queryKey);
  toast(
    saved.attemptDays || saved.auditDays ? t`Saved. What is older is being deleted.` : t`Saved. Everything is kept.`,
  );
}

const period = (days: number) =>
  days % YEAR === 0
    ? plural({ count: days / YEAR }, { one: "# year", other: "# years" })
    : plural({ count: days }, { one: "# day", other: "# days" });

const noAttemptIsOlder = (days: number) =>
  days % YEAR === 0
    ? t`No released attempt is older than ${plural({ count: days / YEAR }, { one: "# year", other: "# years" })} yet.`
    : t`No released attempt is older than ${plural({ count: days }, { one: "# day", other: "# days" })} yet.`;

const noEntryIsOlder = (days: number) =>
  days % YEAR === 0
    ? t`No audit entry is older than ${plural({ count: days / YEAR }, { one: "# year", other: "# years" })} yet.`
    : t`No audit entry is older than ${plural({ count: days }, { one: "# day", other: "# days" })} yet.`;

/** A script may have set a period that is not among the usual ones. */
function options(saved: number | null | undefined): [string, string][] {
  const all = [...new Set([...USUAL_DAYS, saved ?? YEAR])].sort((one, other) => one - other);
  return [["", t`For good`], ...all.map((days): [string, string] => [String(days), period(days)])];
}

export default function RetentionPage() {
  const retention = useQuery({ ...retentionQuery, gcTime: 0 });
  return (
    <AdminPage>
      <Card
        title={t`How long data is kept`}
        description={t`What is older is deleted every hour, and cannot be brought back.`}
      >
        <Loaded query={retention}>{({ periods }) => <PeriodsForm saved={periods} />}</Loaded>
      </Card>
    </AdminPage>
  );
}

function PeriodsForm({ saved }: { saved: Periods }) {
  const [preview, setPreview] = useState<Retention>();

  async function submit({ text }: Fields) {
    const periods = { attemptDays: Number(text("attemptDays")) || null, auditDays: Number(text("auditDays")) || null };
    if (periods.attemptDays || periods.auditDays) setPreview(await put(periods, true));
    else await save(periods);
  }

  return (
    <>
      <Form onSubmit={submit}>
        <div className="columns">
          <SelectField
            label={t`Keep attempts`}
            name="attemptDays"
            defaultValue={saved.attemptDays ?? ""}
            options={options(saved.attemptDays)}
            hint={t`Counted from when their results were last released or changed. Answers and comments are then deleted. Points and grades stay.`}
          />
          <SelectField
            label={t`Keep audit entries`}
            name="auditDays"
            defaultValue={saved.auditDays ?? ""}
            options={options(saved.auditDays)}
            hint={t`Counted from when each was written.`}
          />
        </div>
        <div className="cluster">
          <SubmitButton>{t`Save`}</SubmitButton>
        </div>
      </Form>
      {preview && <Confirmation {...preview} onClose={() => setPreview(undefined)} />}
    </>
  );
}

function Confirmation({ periods, due, onClose }: Retention & { onClose(): void }) {
  const { attemptDays, auditDays } = periods;
  return (
    <FormDialog
      title={t`Delete old data?`}
      action={t`Save and delete`}
      danger
      onSubmit={() => save(periods)}
      onClose={onClose}
    >
      {attemptDays && (
        <p>
          {due.attempts > 0
            ? t`The answers and comments of ${plural({ attempts: due.attempts }, { one: "# attempt", other: "# attempts" })} at ${plural({ evaluations: due.evaluations }, { one: "# evaluation", other: "# evaluations" })} will be deleted now. Their points and grades stay, and their keys can no longer be corrected.`
            : noAttemptIsOlder(attemptDays)}
        </p>
      )}
      {due.unreleasedAttempts > 0 && (
        <p>{t`Attempts whose results are not released are never deleted, which keeps ${plural({ count: due.unreleasedAttempts }, { one: "# older attempt", other: "# older attempts" })}.`}</p>
      )}
      {auditDays && (
        <p>
          {due.auditEntries > 0
            ? plural(
                { count: due.auditEntries },
                { one: "# audit entry will be deleted now.", other: "# audit entries will be deleted now." },
              )
            : noEntryIsOlder(auditDays)}
        </p>
      )}
      <p>{t`From now on, more is deleted as it reaches that age. This cannot be undone. Backups are not touched.`}</p>
    </FormDialog>
  );
}
