import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { Tone } from "../../../platform/ui/Icon.tsx";

export const OUTCOMES: Record<Schemas["Outcome"], { state: string; tone?: Tone; sign?: string }> = {
  unanswered: { state: t`Not answered` },
  answered: { state: t`Answered`, tone: "accent", sign: "●" },
  right: { state: t`Right`, tone: "success", sign: "✓" },
  partly: { state: t`Partly right`, tone: "warning", sign: "◐" },
  wrong: { state: t`Wrong`, tone: "danger", sign: "✕" },
};

export const BEGUN = { state: t`Some parts not answered`, tone: "warning", sign: "○" } as const;
