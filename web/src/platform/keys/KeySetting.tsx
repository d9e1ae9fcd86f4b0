import type { ReactNode } from "react";
import { useStored } from "../ui/useStored.ts";
import { CharacterKeys } from "./useKeys.ts";

/** Remembers, for every page that has keys, whether characters count as such. */
export function KeySetting({ children }: { children: ReactNode }) {
  const [areOn, change] = useStored("localStorage", "character-keys", true);
  return <CharacterKeys value={{ areOn, turn: (areOn) => change(() => areOn) }}>{children}</CharacterKeys>;
}
