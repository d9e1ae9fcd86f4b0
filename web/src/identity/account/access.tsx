import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import type { Choice } from "../../platform/ui/Choices.tsx";
import type { Tone } from "../../platform/ui/Icon.tsx";

export type Scope = Schemas["Scope"];

export const ACCESS: Record<Scope, { name: string; reach: string; tone: Tone }> = {
  "quiz:read": {
    name: t`Read only`,
    reach: t`An assistant’s MCP tools can read your quizzes and any exams that you set, and change nothing.`,
    tone: "neutral",
  },
  quiz: {
    name: t`Read and write`,
    reach: t`An assistant’s MCP tools can read and change your quizzes, and prepare drafts if you teach.`,
    tone: "accent",
  },
  api: {
    name: t`Full API`,
    reach: t`The whole HTTP API with your rights. For your own scripts.`,
    tone: "warning",
  },
};

export const accessChoice = (scope: Scope): Choice<Scope> => ({
  value: scope,
  label: (
    <>
      {ACCESS[scope].name} <code className="muted">{scope}</code>
    </>
  ),
  description: ACCESS[scope].reach,
});

export function AccessBadge({ scope }: { scope: Scope }) {
  return <Badge tone={ACCESS[scope].tone}>{ACCESS[scope].name}</Badge>;
}
