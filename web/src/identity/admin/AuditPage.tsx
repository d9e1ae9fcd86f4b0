import { t } from "@lingui/core/macro";
import { useSearchParams } from "wouter";
import { api, reply } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { type Column, Table } from "../../platform/ui/Table.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { type AuditEntry, OlderButton, useEntries } from "../audit/entries.tsx";
import { CREDENTIAL_NAMES, sentence } from "../audit/sentences.ts";
import { AdminPage } from "./AdminPage.tsx";
import { AuditFilters } from "./AuditFilters.tsx";
import { auditFilter } from "./auditFilter.ts";

const COLUMNS: Column<AuditEntry>[] = [
  { title: t`When`, cell: (entry) => <Time at={entry.happenedAt} exact /> },
  { title: t`Who`, cell: (entry) => entry.actorEmail ?? entry.actorName ?? t`An erased account` },
  { title: t`What`, cell: sentence },
  {
    title: t`Through`,
    cell: ({ credential, credentialName }) =>
      credentialName
        ? t`${{ kind: CREDENTIAL_NAMES[credential] }} “${{ name: credentialName }}”`
        : CREDENTIAL_NAMES[credential],
  },
];

export default function AuditPage() {
  return (
    <AdminPage>
      <AuditCard />
    </AdminPage>
  );
}

function AuditCard() {
  const filter = auditFilter(useSearchParams()[0]);
  const entries = useEntries(["all", filter], (page) =>
    reply(api.GET("/app/api/admin/audit", { params: { query: { ...filter, ...page } } })),
  );

  return (
    <Card
      title={t`Audit log`}
      description={t`Newest first. Nobody can edit an entry, and only retention removes old ones.`}
    >
      <AuditFilters />
      <Loaded query={entries}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon="search" title={t`No entry matches`}>
              {t`Widen the dates, or clear the filters.`}
            </EmptyState>
          ) : (
            <Table label={t`Audit entries`} columns={COLUMNS} rows={rows} keyOf={(entry) => entry.id} />
          )
        }
      </Loaded>
      <OlderButton entries={entries} />
    </Card>
  );
}
