import { poolAddress } from "../pools.ts";

/** Where the list was when a question was opened, so that whoever comes back finds it as they left it. */
let bookmark: { poolId: number; search: string; index: number } | undefined;

export function setBookmark(poolId: number, index: number) {
  bookmark = { poolId, search: location.search, index };
}

export function clearBookmark() {
  bookmark = undefined;
}

/** The way back from a question to its pool's list, with the filter that it had. */
export const listAddress = (poolId: number) =>
  poolAddress(poolId) + (bookmark?.poolId === poolId ? bookmark.search : "");

export const bookmarkedRow = (poolId: number) =>
  bookmark?.poolId === poolId && bookmark.search === location.search ? bookmark.index : undefined;
