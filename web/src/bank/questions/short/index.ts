import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { AnswerWith, Editable, Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type Config = Editable<Schemas["Short"]>;
export type View = Schemas["ShortView"];
export type Given = AnswerWith<"text"> & { locale?: string | null };

export const short: Kind<View, Given> = {
  name: t`Short answer`,
  summary: t`Learners type a word, a phrase or a number.`,
  blankAnswer: { text: "" },
  typedNumbers: ({ numeric }, { text }) => (numeric ? [text] : []),
  Player,
  Review,
};
