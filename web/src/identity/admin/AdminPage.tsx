import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { number } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { TabLinks } from "../../platform/ui/Tabs.tsx";
import { useMe } from "../account/session.ts";
import { jobsQuery } from "./jobs.ts";

const REFRESH_MS = 30_000;

const PAGES: [string, ReactNode][] = [
  ["/admin", t`Accounts`],
  ["/admin/platforms", t`Platforms`],
  ["/admin/audit", t`Audit log`],
  ["/admin/jobs", <JobsTitle key="jobs" />],
  ["/admin/retention", t`Retention`],
];

function JobsTitle() {
  const { failing = 0, failed = 0 } = useQuery({ ...jobsQuery, refetchInterval: REFRESH_MS }).data ?? {};
  const count = failing + failed;
  if (count === 0) return t`Jobs`;
  return (
    <>
      {t`Jobs`}{" "}
      <Badge tone={failed > 0 ? "danger" : "warning"}>
        <span aria-hidden>{number(count)}</span>
        <span className="visually-hidden">
          {plural(count, { one: "# failing or failed", other: "# failing or failed" })}
        </span>
      </Badge>
    </>
  );
}

export function AdminPage({ children }: { children: ReactNode }) {
  if (useMe().role !== "admin") return <NotFoundPage />;
  return (
    <Page title={t`Administration`} width="wide">
      <TabLinks label={t`Administration`} links={PAGES} />
      {children}
    </Page>
  );
}
