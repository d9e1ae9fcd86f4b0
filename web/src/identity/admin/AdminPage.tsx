import type { ReactNode } from "react";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { TabLinks } from "../../platform/ui/Tabs.tsx";
import { useMe } from "../account/session.ts";

const PAGES: [string, string][] = [
  ["/admin", "Accounts"],
  ["/admin/audit", "Audit log"],
];

export function AdminPage({ children }: { children: ReactNode }) {
  if (useMe().role !== "admin") return <NotFoundPage />;
  return (
    <Page title="Administration" width="wide">
      <TabLinks label="Administration" links={PAGES} />
      {children}
    </Page>
  );
}
