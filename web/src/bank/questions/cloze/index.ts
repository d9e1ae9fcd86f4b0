import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { AnswerWith, Editable, Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type Config = Editable<Schemas["Cloze"]>;
export type Blank = Config["blanks"][number];
export type View = Schemas["ClozeView"];
export type Given = AnswerWith<"values">;

export const cloze: Kind<View, Given> = {
  name: t`Fill in the blanks`,
  summary: t`Learners complete a text, by typing or from dropdowns.`,
  blankAnswer: { values: [] },
  typedNumbers: ({ blanks }, { values }) =>
    values.filter((_, position) => blanks[position]?.kind === "number").map(String),
  Player,
  Review,
};
