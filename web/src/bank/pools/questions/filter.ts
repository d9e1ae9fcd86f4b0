import { t } from "@lingui/core/macro";
import { useSearchParams } from "wouter";
import { api, reply } from "../../../platform/api/client.ts";
import { keyOf } from "../../../platform/text/keyOf.ts";
import { QUESTION_TYPES } from "../../questions/registry.ts";

export const STATE_NAMES = { published: t({ message: "Published", context: "question" }), draft: t`Draft` };

/** As a category's id, it finds the questions that have none. */
export const NO_CATEGORY = 0;

/** The filter lives in the page's address, so that it can be shared. What makes no sense there is left out. */
export function questionFilter(address: URLSearchParams) {
  const category = address.get("category") ?? "";
  return {
    search: address.get("search")?.trim() || undefined,
    categoryId: /^\d{1,15}$/.test(category) ? Number(category) : undefined,
    tag: address.get("tag") || undefined,
    type: keyOf(QUESTION_TYPES, address.get("type")),
    state: keyOf(STATE_NAMES, address.get("state")),
  };
}

export type Filter = ReturnType<typeof questionFilter>;
export type FilterName = "search" | "category" | "tag" | "type" | "state";

export const isFiltered = (filter: Partial<Filter>) => Object.values(filter).some((value) => value !== undefined);

/** The page's address with one part of the filter changed, or with `undefined` taken out. */
export function addressWith(name: FilterName, value: string | number | null | undefined): string {
  const address = new URL(location.href);
  if (value || value === NO_CATEGORY) address.searchParams.set(name, String(value));
  else address.searchParams.delete(name);
  return address.pathname + address.search;
}

export const useFilter = () => questionFilter(useSearchParams()[0]);

/** In the order of the list. */
export const matchingIds = (id: number, filter: Partial<Filter>) =>
  reply(api.GET("/app/api/pools/{id}/question-ids", { params: { path: { id }, query: filter } }));
