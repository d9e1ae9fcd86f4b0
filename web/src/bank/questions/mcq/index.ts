import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { AnswerWith, Editable, Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type Config = Editable<Schemas["Mcq"]>;
export type View = Schemas["McqView"];
export type Given = AnswerWith<"selected">;

export const mcq: Kind<View, Given> = {
  name: t`Multiple choice`,
  summary: t`Learners pick one choice or several. True or false is one too.`,
  blankAnswer: { selected: [] },
  Player,
  Review,
};
