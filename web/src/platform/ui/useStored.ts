import { useCallback, useState } from "react";

/** State that outlives a reload. In a browser that refuses storage, it is state like any other. */
export function useStored<T>(storage: "localStorage" | "sessionStorage", key: string, initial: T) {
  const [value, setValue] = useState<T>(() => {
    try {
      return JSON.parse(window[storage].getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  });
  const change = useCallback(
    (to: (before: T) => T) =>
      setValue((before) => {
        const after = to(before);
        try {
          window[storage].setItem(key, JSON.stringify(after));
        } catch {}
        return after;
      }),
    [storage, key],
  );
  return [value, change] as const;
}
