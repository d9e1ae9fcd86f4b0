import { useQuery } from "@tanstack/react-query";
import { api, byId, reply, type Schemas } from "../../../platform/api/client.ts";
import { locale } from "../../../platform/language/locale.ts";
import { poolKey } from "../pools.ts";

export type Category = Schemas["Category"];
type Place = Pick<Category, "name" | "parentId">;

const ONE = "/app/api/pools/{id}/categories/{categoryId}";
const inPool = (id: number, { id: categoryId }: Category) => ({ params: { path: { id, categoryId } } });

export function childrenByParent(categories: Category[]) {
  const children = new Map<number | null, Category[]>();
  for (const category of categories) {
    const siblings = children.get(category.parentId) ?? [];
    siblings.push(category);
    children.set(category.parentId, siblings);
  }
  return children;
}

const naturally = new Intl.Collator(locale, { numeric: true }).compare;

/** Each before its children, and "Week 2" before "Week 10". */
function inTreeOrder(categories: Category[]): Category[] {
  const children = childrenByParent(categories.toSorted((one, other) => naturally(one.name, other.name)));
  const below = (id: number | null): Category[] =>
    children.get(id)?.flatMap((child) => [child, ...below(child.id)]) ?? [];
  return below(null);
}

export const useCategories = (id: number) =>
  useQuery({
    queryKey: poolKey(id, "categories"),
    queryFn: () => reply(api.GET("/app/api/pools/{id}/categories", byId(id))).then(inTreeOrder),
  });

/** The category and all below it, each before its children. */
export function subtree(categories: Category[], top: Category): Category[] {
  const ids = new Set([top.id]);
  for (const { id, parentId } of categories) if (parentId && ids.has(parentId)) ids.add(id);
  return categories.filter(({ id }) => ids.has(id));
}

/** For a select, with `none` standing for no category. */
export const categoryOptions = (categories: Category[], none: string): [string, string][] => [
  ["", none],
  ...categories.map(({ id, path }): [string, string] => [String(id), path]),
];

export const createCategory = (poolId: number, body: Place) =>
  reply(api.POST("/app/api/pools/{id}/categories", { ...byId(poolId), body }));

export const placeCategory = (poolId: number, category: Category, body: Place) =>
  reply(api.PUT(ONE, { ...inPool(poolId, category), body }));

export const deleteCategory = (poolId: number, category: Category) => reply(api.DELETE(ONE, inPool(poolId, category)));
