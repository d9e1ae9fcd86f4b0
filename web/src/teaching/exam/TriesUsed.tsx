import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";

type Used = Schemas["TriesUsed"];

export function costOf({ wrong, penalty }: Used): string {
  if (penalty <= 0) return "";
  return plural(wrong, {
    one: `# wrong check cost ${plural(penalty, { one: "# point", other: "# points" })}.`,
    other: `# wrong checks cost ${plural(penalty, { one: "# point", other: "# points" })}.`,
  });
}

/** Beside an answer's points, how many tries it took and what they cost. */
export function TriesUsed({ item: { tries, isEarlierTry } }: { item: Schemas["ReviewedItem"] }) {
  if (!tries || (!tries.used && !isEarlierTry)) return null;
  return (
    <p className="muted small">
      {isEarlierTry && t`The key was corrected, and an earlier try was then right. That try is shown, and counts.`}{" "}
      {plural({ count: tries.used }, { one: "# try was used.", other: "# tries were used." })} {costOf(tries)}
    </p>
  );
}
