import { ApiError } from "./client.ts";
import { fetchInTime } from "./request.ts";

/** The server sends at least a comment every 15 seconds. `EventSource` hides those, so it cannot notice a silence. */
const LONGEST_SILENCE_MS = 40_000;

/** Reads a stream of server-sent events to its end. It rejects if the stream is refused, breaks or goes silent. */
export async function readEvents(address: string, signal: AbortSignal, onData: (data: string) => void) {
  const request = new Request(address, { signal, headers: { Accept: "text/event-stream" }, cache: "no-store" });
  const response = await fetchInTime(request, { limitMs: LONGEST_SILENCE_MS, kind: "read" });
  if (!response.ok || !response.body) throw new ApiError(response.status);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    // The server writes each event's data on one line.
    for (const line of lines) if (line.startsWith("data:") && !signal.aborted) onData(line.slice("data:".length));
  }
}
