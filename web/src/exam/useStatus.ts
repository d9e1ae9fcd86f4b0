import type { Schemas } from "../api/client.ts";
import { useEvents } from "../api/useEvents.ts";

/** Follows where the student stands in an evaluation. */
export function useStatus(evaluationId: number | undefined, onStatus: (status: Schemas["Status"]) => void) {
  useEvents(evaluationId === undefined ? undefined : `/app/api/evaluations/${evaluationId}/events`, onStatus);
}
