import { t } from "@lingui/core/macro";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import type { Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";

export type AuditEntry = Schemas["AuditEntry"];

const PAGE_SIZE = 50;

type LoadPage = (page: { before?: number; limit: number }) => Promise<AuditEntry[]>;

/** Entries from the newest back, a page at a time. */
export function useEntries(key: unknown[], loadPage: LoadPage) {
  return useInfiniteQuery({
    queryKey: ["audit", ...key],
    queryFn: ({ pageParam }) => loadPage({ before: pageParam, limit: PAGE_SIZE }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => (page.length === PAGE_SIZE ? page.at(-1)?.id : undefined),
    select: ({ pages }) => pages.flat(),
    placeholderData: keepPreviousData,
  });
}

export function OlderButton({ entries }: { entries: ReturnType<typeof useEntries> }) {
  if (!entries.hasNextPage) return null;
  return (
    <Button busy={entries.isFetchingNextPage} onClick={() => entries.fetchNextPage()}>
      {entries.isFetchNextPageError ? t`Older entries did not load. Try again` : t`Show older`}
    </Button>
  );
}
