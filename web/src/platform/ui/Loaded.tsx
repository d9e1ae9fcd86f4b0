import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./Button.tsx";
import { Notice } from "./Notice.tsx";
import "./Loaded.css";

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch(): unknown };
  children(data: T): ReactNode;
}

/** Shows a query's data, or else that it is on its way, or why it failed. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <Notice tone="danger">
      <div className="heading-row">
        <p>{query.error.message}</p>
        <Button small onClick={() => query.refetch()}>
          {t`Try again`}
        </Button>
      </div>
    </Notice>
  );
}

/** Longer than an ordinary read takes to fail, with its second try. */
const OVERDUE_MS = 40_000;

/** A page's own script comes by `import()`, which takes no time limit. So a long wait offers a way out. */
export function Loading() {
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), OVERDUE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (isOverdue) {
    return (
      <div role="status">
        <Notice tone="warning">
          <div className="heading-row">
            <p>{t`This is taking longer than it should. Check your connection.`}</p>
            <Button small onClick={() => location.reload()}>
              {t`Reload`}
            </Button>
          </div>
        </Notice>
      </div>
    );
  }
  return (
    <p className="loading muted small" role="status" aria-busy="true">
      {t`Loading…`}
    </p>
  );
}
