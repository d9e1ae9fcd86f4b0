import { plural } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";
import { partLabel } from "../shared/letter.ts";
import type { View } from "./index.ts";
import "./parts.css";

/** In points where they are known. Without them, equal shares are not worth a word. */
export function worthOf({ parts }: View, position: number, points: number | undefined): string | undefined {
  const weight = parts[position]?.weight ?? 0;
  const share = weight / parts.reduce((sum, part) => sum + part.weight, 0);
  if (points !== undefined)
    return plural({ Math: Math.round(points * share * 100) / 100 }, { one: "# point", other: "# points" });
  if (parts.some((part) => part.weight !== weight)) return `${Math.max(1, Math.round(share * 100))}% of the question`;
}

export function Frame({ position, worth, children }: { position: number; worth?: string; children: ReactNode }) {
  return (
    <fieldset className="question-part" data-part={partLabel(position)}>
      <legend>
        <Trans>Part {{ position: partLabel(position) }}</Trans>
        {worth && <span className="muted"> · {worth}</span>}
      </legend>
      <div className="stack">{children}</div>
    </fieldset>
  );
}
