import { queryOptions, useQueries } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { poolKey } from "../pools.ts";
import type { Filter } from "./filter.ts";

export type Question = Schemas["QuestionSummary"];

export const PAGE_SIZE = 100;
/** A page is asked for while it is still this many rows away. */
const LOOKAHEAD = 40;
/** Dragging the scroll bar passes many pages that nobody reads. */
const SCROLL_PAUSE_MS = 60;

export const pageQuery = (id: number, filter: Filter, page: number) =>
  queryOptions({
    queryKey: poolKey(id, "matches", filter, page),
    async queryFn({ signal }) {
      const params = { path: { id }, query: { ...filter, limit: PAGE_SIZE, offset: page * PAGE_SIZE } };
      return { filter, ...(await reply(api.GET("/app/api/pools/{id}/questions", { params, signal }))) };
    },
  });

const pageOf = (index: number) => Math.floor(index / PAGE_SIZE);

/** Loads the questions at these places in the list of matches, and those near them. */
export function useQuestionsAt(poolId: number, filter: Filter, total: number, indexes: number[]) {
  const near = indexes.flatMap((index) => [index - LOOKAHEAD, index, index + LOOKAHEAD]);
  const pages = [...new Set(near.filter((index) => index >= 0 && index < total).map(pageOf))].sort((a, b) => a - b);

  const wanted = pages.join();
  const [settled, setSettled] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(wanted), SCROLL_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted]);

  const isSettled = (page: number) => settled.split(",").includes(String(page));
  const results = useQueries({
    queries: pages.map((page) => ({
      ...pageQuery(poolId, filter, page),
      enabled: isSettled(page),
      // Whoever gave us `total` has just loaded the first page.
      refetchOnMount: page > 0,
    })),
  });
  return {
    questionAt: (index: number) => results[pages.indexOf(pageOf(index))]?.data?.items[index % PAGE_SIZE],
    failed: results.find(({ error, data }) => error && !data),
  };
}
