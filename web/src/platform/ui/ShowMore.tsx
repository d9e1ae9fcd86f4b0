import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";
import { number } from "../language/format.ts";
import { Button } from "./Button.tsx";

const STEP = 200;

interface ShowMoreProps<T> {
  items: T[];
  /** How many show before anyone asks for more. */
  first?: number;
  children(shown: T[]): ReactNode;
}

/** The start of a list that may be very long. The button stays to the end, and so keeps the focus. */
export function ShowMore<T>({ items, first = 5, children }: ShowMoreProps<T>) {
  const [limit, setLimit] = useState(first);
  const hidden = items.length - limit;
  const more =
    hidden > STEP ? t`Show ${{ count: STEP }} more of ${{ total: number(hidden) }}` : t`Show ${{ count: hidden }} more`;
  return (
    <>
      {children(items.slice(0, limit))}
      {items.length > first && (
        <div className="cluster">
          <Button small onClick={() => setLimit(hidden > 0 ? limit + STEP : first)}>
            {hidden > 0 ? more : t`Show fewer`}
          </Button>
        </div>
      )}
    </>
  );
}
