import { ApiError, api, type Schemas } from "../../../platform/api/client.ts";
import type { Stored } from "./slot.ts";

export type Outcome =
  | { kind: "saved"; receipt: Schemas["Receipt"] }
  | { kind: "overtaken"; stored: Stored }
  /** The same would be refused again. */
  | { kind: "refused"; message: string }
  /** It may go through later. There is no status if the server was not reached. */
  | { kind: "held"; status?: number };

/** A connection can die without a word, and the next try should not wait for the browser to notice. */
export const PATIENCE_MS = 10_000;
const FAULTS_OF_THE_ANSWER = [400, 413, 422];
/** A browser lets a closing page send 64 KiB in all. */
const LONGEST_PARTING = 16_000;

export async function send(id: number, itemId: number, body: Stored): Promise<Outcome> {
  try {
    const { data, error, response } = await api.PUT("/app/api/attempts/{id}/answers/{itemId}", {
      params: { path: { id, itemId } },
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
      keepalive: JSON.stringify(body).length < LONGEST_PARTING,
    });
    if (data?.revision === body.revision) return { kind: "saved", receipt: data };
    const { status } = response;
    if (error?.error === "stale_revision") return { kind: "overtaken", stored: error.details as Stored };
    if (!FAULTS_OF_THE_ANSWER.includes(status)) return { kind: "held", status };
    return { kind: "refused", message: new ApiError(status, { message: error?.message }).message };
  } catch {
    return { kind: "held" };
  }
}
