import { t } from "@lingui/core/macro";
import type { Evaluation } from "../../evaluations/evaluations.ts";

/** Why answers cannot be entered now, if they cannot. */
export function whyNoEntry({ state }: Evaluation): string | undefined {
  if (state === "released")
    return t`The results are released. To enter or correct a paper, withdraw the release first.`;
  if (state === "draft" || state === "scheduled") {
    return t`Answers can be entered once it has started. If nobody sits it online, start it and close it at once.`;
  }
}
