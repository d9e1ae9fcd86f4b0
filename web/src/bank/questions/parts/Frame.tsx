import { plural, t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { percent } from "../../../platform/language/format.ts";
import { partLabel } from "../shared/letter.ts";
import type { View } from "./index.ts";
import "./parts.css";

/** In points where they are known. Without them, equal shares are not worth a word. */
export function worthOf({ parts }: View, position: number, points: number | undefined): string | undefined {
  const weight = parts[position]?.weight ?? 0;
  const share = weight / parts.reduce((sum, part) => sum + part.weight, 0);
  if (points !== undefined)
    return plural({ count: Math.round(points * share * 100) / 100 }, { one: "# point", other: "# points" });
  if (parts.every((part) => part.weight === weight)) return undefined;
  return t`${{ share: percent(Math.max(1, Math.round(share * 100))) }} of the question`;
}

export function Frame({ position, worth, children }: { position: number; worth?: string; children: ReactNode }) {
  return (
    <fieldset className="question-part" data-part={partLabel(position)}>
      <legend>
        {t`Part ${{ letter: partLabel(position) }}`}
        {worth && <span className="muted"> · {worth}</span>}
      </legend>
      <div className="stack">{children}</div>
    </fieldset>
  );
}
