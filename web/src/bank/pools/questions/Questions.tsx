import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "wouter";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { CategoryTree } from "../categories/CategoryTree.tsx";
import { useCategories } from "../categories/categories.ts";
import { mayEdit, type Pool } from "../pools.ts";
import { Filters } from "./Filters.tsx";
import { type Filter, isFiltered, useFilter } from "./filter.ts";
import { Matches } from "./Matches.tsx";
import { pageQuery } from "./pages.ts";
import "./Questions.css";

export function Questions({ pool }: { pool: Pool }) {
  const filter = useFilter();
  const categories = useCategories(pool.id).data;
  const hasTree = mayEdit(pool) || Boolean(categories?.length);
  return (
    <div className={hasTree ? "questions with-tree" : "questions"}>
      {hasTree && <CategoryTree pool={pool} currentId={filter.categoryId} />}
      {pool.questionCount === 0 ? (
        <Card>
          <EmptyState icon="cards" title={t`No questions yet`}>
            {mayEdit(pool)
              ? t`Write the first one, or drop a file of questions anywhere on this page.`
              : t`${{ ownerName: pool.ownerName }} has not added any.`}
          </EmptyState>
        </Card>
      ) : (
        <div className="stack">
          <Filters pool={pool} filter={filter} />
          <Results pool={pool} filter={filter} />
        </div>
      )}
    </div>
  );
}

function Results({ pool, filter }: { pool: Pool; filter: Filter }) {
  const [path, navigate] = useLocation();
  // The last matches stay in view until the next have come, so that typing does not flicker.
  const first = useQuery({ ...pageQuery(pool.id, filter, 0), placeholderData: (last) => last });

  function clear() {
    navigate(path);
    document.querySelector<HTMLElement>("input[type=search]")?.focus();
  }

  const clearButton = isFiltered(filter) && (
    <Button variant="quiet" small onClick={clear}>
      {t`Clear filters`}
    </Button>
  );
  return (
    <div className="stack" aria-busy={first.isPlaceholderData || undefined}>
      <Loaded query={first}>
        {({ filter, total }) => <Matches pool={pool} filter={filter} total={total} action={clearButton} />}
      </Loaded>
      {first.error && !first.data && <div className="cluster">{clearButton}</div>}
    </div>
  );
}
