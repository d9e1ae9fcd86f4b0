import type { ReactNode } from "react";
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
          Try again
        </Button>
      </div>
    </Notice>
  );
}

export function Loading() {
  return (
    <p className="loading muted small" role="status" aria-busy="true">
      Loading…
    </p>
  );
}
