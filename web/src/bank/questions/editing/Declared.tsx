import { plural } from "@lingui/core/macro";
import { createContext, use } from "react";
import { andList } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { namesShownIn, placeholder } from "./formulas.ts";

interface Variables {
  names: string[];
  /** Adds a variable for each name, and goes to the first of them. */
  declare?(names: string[]): void;
}

/** The variables of the question that is being written. */
export const Declared = createContext<Variables>({ names: [] });

const MOST_OFFERED = 10;

/** Offers a variable for each `[[name]]` of a text that has none. */
export function OfferToDeclare({ text }: { text: string }) {
  const { names, declare } = use(Declared);
  const missing = namesShownIn(text)
    .filter((name) => !names.includes(name))
    .slice(0, MOST_OFFERED);
  if (!declare || missing.length === 0) return null;
  const listed = andList(missing.map(placeholder));
  return (
    <div className="offer for-editing">
      <Button variant="quiet" small icon="plus" onClick={() => declare(missing)}>
        {plural(
          { count: missing.length },
          { one: `Make ${{ names: listed }} a variable`, other: `Make ${{ names: listed }} variables` },
        )}
      </Button>
    </div>
  );
}
