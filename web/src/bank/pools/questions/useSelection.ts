import { useRef, useState } from "react";
import { toastFailure } from "../../../platform/ui/Toast.tsx";
import { type Filter, matchingIds } from "./filter.ts";

const NONE: ReadonlySet<number> = new Set();

export type Selection = ReturnType<typeof useSelection>;

/** Belongs to one filter, so that nothing out of the list is ever acted on. */
export function useSelection(poolId: number, filter: Filter) {
  const owner = JSON.stringify(filter);
  const [selected, setSelected] = useState({ owner, ids: NONE });
  if (selected.owner !== owner) setSelected({ owner, ids: NONE });
  const lastToggled = useRef<number>(undefined);

  function mark(changed: number[], isSelected: boolean) {
    setSelected((before) => {
      if (before.owner !== owner) return before;
      const ids = new Set(before.ids);
      for (const id of changed) ids[isSelected ? "add" : "delete"](id);
      return { owner, ids };
    });
  }

  /** The rows in between may never have been loaded. */
  async function markBetween(one: number, other: number, isSelected: boolean) {
    const all = await matchingIds(poolId, filter);
    const ends = [all.indexOf(one), all.indexOf(other)];
    if (!ends.includes(-1)) mark(all.slice(Math.min(...ends), Math.max(...ends) + 1), isSelected);
  }

  return {
    ids: selected.ids,
    toggle(id: number, extendsRange: boolean) {
      const isSelected = !selected.ids.has(id);
      mark([id], isSelected);
      if (extendsRange && lastToggled.current) markBetween(lastToggled.current, id, isSelected).catch(toastFailure);
      lastToggled.current = id;
    },
    selectAll: () => matchingIds(poolId, filter).then((all) => mark(all, true), toastFailure),
    clear: () => setSelected((before) => ({ ...before, ids: NONE })),
  };
}
