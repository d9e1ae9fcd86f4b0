import { t } from "@lingui/core/macro";
import { useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Link } from "wouter";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Icon } from "../../../platform/ui/Icon.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { mayEdit, type Pool } from "../pools.ts";
import { addressWith, NO_CATEGORY } from "../questions/filter.ts";
import { CategoryDialog } from "./CategoryDialog.tsx";
import { type Category, childrenByParent, useCategories } from "./categories.ts";
import "./CategoryTree.css";

interface TreeProps {
  pool: Pool;
  /** The one that the list is narrowed to. */
  currentId: number | undefined;
}

export function CategoryTree({ pool, currentId }: TreeProps) {
  const categories = useCategories(pool.id);
  const current = categories.data?.find(({ id }) => id === currentId);
  const [isUnfolded, setUnfolded] = useState(false);
  const [editing, setEditing] = useState<{ category?: Category }>();
  const heading = useRef<HTMLHeadingElement>(null);
  const headingId = useId();

  function onDeleted() {
    flushSync(() => setEditing(undefined));
    heading.current?.focus({ preventScroll: true });
  }

  return (
    <nav className="category-tree" aria-labelledby={headingId} data-unfolded={isUnfolded || undefined}>
      <div className="category-tree-head">
        <h2 id={headingId} ref={heading} tabIndex={-1}>
          {t`Categories`}
        </h2>
        <button
          type="button"
          className="category-fold"
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <Icon name="chevron" />
          <span dir="auto">{currentId === NO_CATEGORY ? t`No category` : (current?.name ?? t`All categories`)}</span>
        </button>
        {mayEdit(pool) && (
          <>
            {current && (
              <Button
                variant="quiet"
                small
                aria-label={t`Edit category`}
                onClick={() => setEditing({ category: current })}
              >
                {t`Edit`}
              </Button>
            )}
            <Button variant="quiet" small icon="plus" aria-label={t`New category`} onClick={() => setEditing({})}>
              {t({ message: "New", context: "category" })}
            </Button>
          </>
        )}
      </div>
      <Loaded query={categories}>
        {(categories) => <Tree pool={pool} categories={categories} currentId={currentId} />}
      </Loaded>
      {editing && (
        <CategoryDialog
          pool={pool}
          categories={categories.data ?? []}
          category={editing.category}
          parentId={editing.category ? editing.category.parentId : (current?.id ?? null)}
          onClose={() => setEditing(undefined)}
          onDeleted={onDeleted}
        />
      )}
    </nav>
  );
}

function Tree({ pool, categories, currentId }: TreeProps & { categories: Category[] }) {
  /** What was opened or closed by hand. Otherwise only the way to the current category is open. */
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const children = childrenByParent(categories);
  const currentPath = `${categories.find(({ id }) => id === currentId)?.path} / `;

  const link = (id: number | undefined, name: string, questionCount: number) => (
    <Link href={addressWith("category", id)} aria-current={id === currentId || undefined}>
      <span dir="auto">{name}</span> <span className="category-count">{number(questionCount)}</span>
    </Link>
  );

  function branch({ id, name, path, questionCount }: Category) {
    const below = children.get(id);
    const isOpen = toggled[id] ?? (currentId !== undefined && currentPath.startsWith(`${path} / `));
    return (
      <li key={id}>
        {below && (
          <button
            type="button"
            aria-label={t`Categories in ${name}`}
            aria-expanded={isOpen}
            onClick={() => setToggled({ ...toggled, [id]: !isOpen })}
          >
            <Icon name="chevron" />
          </button>
        )}
        {link(id, name, questionCount)}
        {below && isOpen && <ul>{below.map(branch)}</ul>}
      </li>
    );
  }

  const tops = children.get(null) ?? [];
  const unfiled = tops.reduce((rest, { questionCount }) => rest - questionCount, pool.questionCount);
  const offersUnfiled = (tops.length > 0 && unfiled > 0) || currentId === NO_CATEGORY;
  return (
    <ul>
      <li>{link(undefined, t`All questions`, pool.questionCount)}</li>
      {tops.map(branch)}
      {offersUnfiled && <li>{link(NO_CATEGORY, t`No category`, Math.max(0, unfiled))}</li>}
    </ul>
  );
}
