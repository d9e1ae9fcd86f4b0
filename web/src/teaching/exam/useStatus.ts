import type { Schemas } from "../../platform/api/client.ts";
import { useEvents } from "../../platform/api/useEvents.ts";

/** Follows where the student stands in an evaluation. */
export function useStatus(
  evaluationId: number | undefined,
  onStatus: (status: Schemas["Status"]) => void,
  onLost?: () => void,
) {
  useEvents(evaluationId === undefined ? undefined : `/app/api/evaluations/${evaluationId}/events`, onStatus, onLost);
}
