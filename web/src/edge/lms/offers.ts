import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, byId, reply } from "../../platform/api/client.ts";
import { classroomKey } from "../../teaching/classrooms/classrooms.ts";
import { badgeOf } from "../../teaching/evaluations/evaluations.ts";
import { MODE_NAMES } from "../../teaching/exam/standing.ts";
import type { Target } from "./lms.ts";

/** Something of the classroom that an activity can open. */
export interface Offer {
  key: string;
  target: Target;
  title: string;
  description: string;
  isArchived?: boolean;
}

export const keyOf = (target: Target) => (target.kind === "classroom" ? target.kind : `${target.kind}-${target.id}`);

const offer = (target: Target, title: string, description: string): Offer => ({
  key: keyOf(target),
  target,
  title,
  description,
});

export const WHOLE_CLASSROOM = offer(
  { kind: "classroom" },
  t`The whole classroom`,
  t`Students see all its open evaluations and decks.`,
);

async function readOffers(classroomId: number): Promise<Offer[]> {
  const [evaluations, decks] = await Promise.all([
    reply(api.GET("/app/api/classrooms/{id}/evaluations", byId(classroomId))),
    reply(api.GET("/app/api/classrooms/{id}/decks", byId(classroomId))),
  ]);
  return [
    ...evaluations.map((one) => ({
      ...offer({ kind: "evaluation", id: one.id }, one.title, `${MODE_NAMES[one.mode]} · ${badgeOf(one).name}`),
      isArchived: one.archived,
    })),
    ...decks.map(({ id, name, questionCount }) =>
      offer(
        { kind: "deck", id },
        name,
        t`Practice deck of ${plural({ count: questionCount }, { one: "# question", other: "# questions" })}`,
      ),
    ),
  ];
}

/** A teacher may be making one in a window beside this, where no change of focus tells of it. */
const LOOK_AGAIN_MS = 5000;

export const useOffers = (classroomId: number, { watches = false } = {}) =>
  useQuery({
    queryKey: classroomKey(classroomId, "offers"),
    queryFn: () => readOffers(classroomId),
    refetchInterval: watches && LOOK_AGAIN_MS,
  });

export const asChoice = ({ key, title, description }: Offer) => ({ value: key, label: title, description });
