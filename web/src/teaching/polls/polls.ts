import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import type { QuestionType } from "../../bank/questions/kind.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import type { Tone } from "../../platform/ui/Icon.tsx";
import { toastFailure } from "../../platform/ui/Toast.tsx";

export type Poll = Schemas["Poll"];
export type PollSummary = Schemas["PollSummary"];

export const POLL_TYPES = ["mcq", "short"] as const satisfies QuestionType[];

export const POLL_STATES: Record<Schemas["PollState"], { name: string; tone: Tone }> = {
  draft: { name: t`Not opened yet`, tone: "neutral" },
  open: { name: t({ message: "Open", context: "state" }), tone: "success" },
  closed: { name: t`Closed`, tone: "neutral" },
};

export const POLLS_KEY = ["polls"];
export const pollAddress = (id: number) => `/polls/${id}`;

/** Makes a poll, and goes to its projector page. */
export function useCreatePoll() {
  const [, navigate] = useLocation();
  return async ({ questionId, classroomId }: Pick<PollSummary, "questionId" | "classroomId">) => {
    const { id } = await reply(api.POST("/app/api/polls", { body: { questionId, classroomId } }));
    navigate(pollAddress(id));
  };
}

/** The same question for the same audience, with a new code and no votes. */
export const useAskAgain = () => useMutation({ mutationFn: useCreatePoll(), onError: toastFailure });
