import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "wouter";
import { type Pool, poolAddress, usePool } from "../../bank/pools/pools.ts";
import { hasStatus } from "../../platform/api/client.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { TabLinks } from "../../platform/ui/Tabs.tsx";
import { History } from "./History.tsx";
import { Picker } from "./picker/Picker.tsx";
import { practiceAddress, progressQuery } from "./practice.ts";
import { Overview } from "./progress/Overview.tsx";

const SECTIONS = [
  { path: "", title: t`Practise`, Section: Picker },
  { path: "/progress", title: t`Progress`, Section: Overview },
  { path: "/history", title: t`History`, Section: History },
];

export default function PracticePage() {
  const pool = usePool(Number(useParams().id));
  if (hasStatus(pool.error, 404) || hasStatus(pool.error, 422)) return <NotFoundPage />;
  return <Loaded query={pool}>{(pool) => <Sections pool={pool} />}</Loaded>;
}

function Sections({ pool }: { pool: Pool }) {
  const { section } = useParams();
  const progress = useQuery(progressQuery(pool.id));
  const Section = SECTIONS.find(({ path }) => path === (section ? `/${section}` : ""))?.Section;
  if (!Section) return <NotFoundPage />;
  return (
    <Page
      title={pool.name}
      lead={plural({ count: pool.questionCount }, { one: "# question", other: "# questions" })}
      action={<LinkButton href={poolAddress(pool.id)}>{t`Questions`}</LinkButton>}
    >
      <TabLinks
        label={t`Practice`}
        links={SECTIONS.map(({ path, title }) => [practiceAddress(pool.id) + path, title])}
      />
      <Loaded query={progress}>{(progress) => <Section progress={progress} />}</Loaded>
    </Page>
  );
}
