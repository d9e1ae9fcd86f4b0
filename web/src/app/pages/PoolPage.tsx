import { plural, t } from "@lingui/core/macro";
import { Route, Switch, useParams } from "wouter";
import { ExportCard } from "../../bank/export/ExportCard.tsx";
import { Importer } from "../../bank/import/Importer.tsx";
import { ManagePool } from "../../bank/pools/ManagePool.tsx";
import { PoolReview } from "../../bank/pools/PoolReview.tsx";
import {
  mayEdit,
  mayManage,
  POOL_ROLE_NAMES,
  type Pool,
  poolAddress,
  questionAddress,
  usePool,
} from "../../bank/pools/pools.ts";
import { type Filter, useFilter } from "../../bank/pools/questions/filter.ts";
import { Questions } from "../../bank/pools/questions/Questions.tsx";
import { SharingCard } from "../../bank/pools/sharing/SharingCard.tsx";
import { type Me, useMe } from "../../identity/account/session.ts";
import { practiceAddress } from "../../learning/practice/practice.ts";
import { hasStatus } from "../../platform/api/client.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { TabLinks } from "../../platform/ui/Tabs.tsx";
import { LinkedCourses } from "../../teaching/courses/LinkedCourses.tsx";

export default function PoolPage() {
  const pool = usePool(Number(useParams().id));
  if (hasStatus(pool.error, 404) || hasStatus(pool.error, 422)) return <NotFoundPage />;
  return <Loaded query={pool}>{(pool) => <PoolSections pool={pool} />}</Loaded>;
}

function Sharing({ pool }: { pool: Pool }) {
  return <SharingCard pool={pool} OtherHolders={LinkedCourses} />;
}

function sectionsOf(pool: Pool, me: Me) {
  const mayShare = me.credential === "browser";
  return [
    { path: "", title: t`Questions`, Section: Questions },
    {
      path: "/review",
      title: t({ message: "Review", context: "the tab with the flaws and figures of a quiz" }),
      Section: PoolReview,
    },
    { path: "/export", title: t({ message: "Export", context: "tab" }), Section: ExportCard },
    ...(mayShare ? [{ path: "/sharing", title: t`Sharing`, Section: Sharing }] : []),
    ...(mayManage(pool) ? [{ path: "/manage", title: t`Manage`, Section: ManagePool }] : []),
  ].map(({ path, ...section }) => ({ href: poolAddress(pool.id) + path, ...section }));
}

/** A question that is written while the list is narrowed starts out as one that the list would show. */
function newQuestionAddress(pool: Pool, { categoryId, tag, type }: Filter): string {
  const given = Object.entries({ categoryId, tag, type }).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return questionAddress(pool.id, "new") + (given.length > 0 ? `?${search}` : "");
}

function PoolSections({ pool }: { pool: Pool }) {
  const me = useMe();
  const sections = sectionsOf(pool, me);
  const filter = useFilter();
  const isOnQuestions = useParams().section === undefined;
  const facts = [plural({ count: pool.questionCount }, { one: "# question", other: "# questions" })];
  if (pool.ownerId !== me.id)
    facts.push(t`Shared by ${{ ownerName: pool.ownerName }}`, t`Your role: ${{ role: POOL_ROLE_NAMES[pool.role] }}`);

  const actions = (
    <div className="cluster">
      {pool.questionCount > 0 && (
        <LinkButton variant={mayEdit(pool) ? "secondary" : "primary"} icon="play" href={practiceAddress(pool.id)}>
          {t`Practise`}
        </LinkButton>
      )}
      {isOnQuestions && mayEdit(pool) && (
        <>
          <Importer pool={pool} />
          <LinkButton variant="primary" icon="plus" href={newQuestionAddress(pool, filter)}>
            {t`New question`}
          </LinkButton>
        </>
      )}
    </div>
  );
  return (
    <Switch>
      {sections.map(({ href, Section }) => (
        <Route key={href} path={href}>
          <Page title={pool.name} lead={facts.join(" · ")} action={actions} width="wide">
            <TabLinks label={t`Quiz`} links={sections.map(({ href, title }) => [href, title])} />
            <Section pool={pool} />
          </Page>
        </Route>
      ))}
      <Route component={NotFoundPage} />
    </Switch>
  );
}
