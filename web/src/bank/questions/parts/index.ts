import { t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import type { Answer, Kind } from "../kind.ts";
import { kindOfPart } from "./kindOfPart.ts";
import { Player } from "./Player.tsx";
import { Review } from "./Review.tsx";

export type View = Schemas["PartsView"];
export type Given = { parts: (Answer | null)[] };

export const parts: Kind<View, Given> = {
  name: t`Several parts`,
  summary: t`Questions a, b and c under one text, such as a calculation in steps or a passage to read.`,
  blankAnswer: { parts: [] },
  typedNumbers: (view, answer) =>
    view.parts.flatMap((part, position) => {
      const given = answer.parts[position];
      return (given && kindOfPart(part).typedNumbers?.(part.view, given)) ?? [];
    }),
  Player,
  Review,
};
