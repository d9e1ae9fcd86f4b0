import { api } from "../../../platform/api/client.ts";
import { type Evaluation, update } from "../evaluations.ts";

type Move = "start" | "unstart" | "pause" | "resume" | "close" | "release" | "unrelease";
type State = Evaluation["state"];

/** The server refuses it if it is no longer in the state that the page shows, or would not lead `to` that state. */
export function move({ id, state }: Evaluation, step: Move, to?: State) {
  const query = step === "start" ? { from: state, to } : undefined;
  return update(id, () => api.POST(`/app/api/evaluations/{id}/${step}`, { params: { path: { id }, query } }));
}
