import { lazy } from "react";
import type { Schemas } from "../../../platform/api/client.ts";
import { EMPTY_CHOICE, mapChoices, tidyChoices } from "../editing/lists.ts";
import type { AnswerWith, Editable, Kind } from "../kind.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type Config = Editable<Schemas["Mcq"]>;
export type View = Schemas["McqView"];
export type Given = AnswerWith<"selected">;

export const mcq: Kind<Config, View, Given> = {
  name: "Multiple choice",
  summary: "Learners pick one choice or several. True or false is one too.",
  blankAnswer: { selected: [] },
  Player,
  Review,
  Editor: lazy(() => import("./Editor.tsx")),
  emptyConfig: { prompt: "", choices: [EMPTY_CHOICE, EMPTY_CHOICE, EMPTY_CHOICE, EMPTY_CHOICE] },
  tidy: (config) => ({ ...config, choices: tidyChoices(config.choices) }),
  mapTexts: (config, change) => ({
    ...config,
    prompt: change(config.prompt),
    choices: mapChoices(config.choices, change),
  }),
};
