import { plural } from "@lingui/core/macro";
import { useId } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import type { Tone } from "../../platform/ui/Icon.tsx";
import { ShowMore } from "../../platform/ui/ShowMore.tsx";
import "./Problems.css";

interface ProblemsProps {
  title: string;
  tone: Tone;
  problems: Schemas["Problem"][];
  /** For problems that are only the first of so many. */
  total?: number;
}

/** What an import or an export leaves behind, each with its place. */
export function Problems({ title, tone, problems, total = problems.length }: ProblemsProps) {
  const headingId = useId();
  if (problems.length === 0) return null;
  return (
    <section className="problems stack" aria-labelledby={headingId}>
      <div className="cluster">
        <strong id={headingId}>{title}</strong>
        <Badge tone={tone}>{number(total)}</Badge>
        {total > problems.length && (
          <span className="muted small">
            {plural({ count: problems.length }, { one: "The first is named.", other: "The first # are named." })}
          </span>
        )}
      </div>
      <ShowMore items={[...problems.entries()]}>
        {(shown) => (
          <ul data-tone={tone}>
            {shown.map(([position, { at, reason }]) => (
              <li key={position}>
                <span className="muted">{at}</span> <span>{reason}</span>
              </li>
            ))}
          </ul>
        )}
      </ShowMore>
    </section>
  );
}
