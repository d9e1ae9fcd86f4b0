import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";

type Used = Schemas["TriesUsed"];

export const costOf = ({ wrong, penalty }: Used) =>
  penalty > 0
    ? t`${plural(wrong, { one: "# wrong check", other: "# wrong checks" })} cost ${plural(penalty, { one: "# point", other: "# points" })}.`
    : "";

/** Beside an answer's points, how many tries it took and what they cost. */
export function TriesUsed({ item: { tries, isEarlierTry } }: { item: Schemas["ReviewedItem"] }) {
  if (!tries || (!tries.used && !isEarlierTry)) return null;
  return (
    <p className="muted small">
      {isEarlierTry && t`The key was corrected, and an earlier try was then right. That try is shown, and counts. `}
      {tries.used === 1 ? t`1 try was used.` : t`${{ used: tries.used }} tries were used.`} {costOf(tries)}
    </p>
  );
}
