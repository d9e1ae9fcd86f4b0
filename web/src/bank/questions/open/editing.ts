import { t } from "@lingui/core/macro";
import { lazy } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import type { Editing } from "../editing/editing.ts";
import type { Editable } from "../kind.ts";
import { mapCriteria, mostPoints, tidyCriteria } from "./criteria.ts";

export type Config = Editable<Schemas["Open"]>;

export const open: Editing<Config> = {
  Editor: lazy(() => import("./Editor.tsx")),
  more: {
    summary: t`Criteria, files, variables and more`,
    summaryInPart: t`Criteria, files, code and word limit`,
    Fields: lazy(() => import("./MoreFields.tsx")),
    isUsed: ({ criteria, attachments, language, wordLimit }) =>
      Boolean(criteria?.length || attachments || language || wordLimit),
  },
  emptyConfig: { prompt: "" },
  ownPoints: ({ criteria }) => mostPoints(criteria ?? []),
  tidy(config) {
    const criteria = tidyCriteria(config.criteria ?? []);
    return { ...config, criteria: criteria.length > 0 ? criteria : undefined };
  },
  mapTexts: (config, change) => ({
    ...config,
    prompt: change(config.prompt),
    reference: config.reference && change(config.reference),
    rubric: config.rubric && change(config.rubric),
    criteria: config.criteria && mapCriteria(config.criteria, change),
  }),
};
