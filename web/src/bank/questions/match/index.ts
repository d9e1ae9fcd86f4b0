import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { AnswerWith, Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type Config = Schemas["Match"];
export type View = Schemas["MatchView"];
export type Given = AnswerWith<"targets">;

export const match: Kind<View, Given> = {
  name: t`Matching`,
  summary: t`Learners give each prompt its target.`,
  blankAnswer: { targets: [] },
  Player,
  Review,
};
