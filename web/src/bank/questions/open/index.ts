import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { AnswerFile } from "../files/source.ts";
import type { Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type View = Schemas["OpenView"];
export type Given = { text: string; files?: AnswerFile[] };

export const open: Kind<View, Given> = {
  name: t`Open answer`,
  summary: t`An essay or a flashcard, which a person grades.`,
  blankAnswer: { text: "" },
  isGradedByHand: true,
  Player,
  Review,
};
