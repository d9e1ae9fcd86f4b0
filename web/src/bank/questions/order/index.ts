import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { AnswerWith, Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type Config = Schemas["Order"];
export type View = Schemas["OrderView"];
export type Given = AnswerWith<"order">;

export const order: Kind<View, Given> = {
  name: t`Ordering`,
  summary: t`Learners put scrambled items in their right order.`,
  blankAnswer: { order: [] },
  Player,
  Review,
};
