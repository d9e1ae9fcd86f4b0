import { t } from "@lingui/core/macro";
import { ACCEPT_LANGUAGE } from "../language/locale.ts";
import { type Terms, termsOf } from "./limits.ts";

function explanation(kind: Terms["kind"], isLate: boolean): string {
  if (kind !== "change") {
    return isLate
      ? t`The server did not answer in time. Check your connection.`
      : t`The server cannot be reached. Check your connection.`;
  }
  return isLate
    ? t`The server did not answer in time, so the change may or may not have been made. Look before you try again.`
    : t`The server cannot be reached, so the change may not have been made. Check your connection.`;
}

/** No reply came, or only a part of one. */
export class NoReply extends Error {
  readonly isLate: boolean;

  constructor(kind: Terms["kind"], isLate: boolean, cause: unknown) {
    super(explanation(kind, isLate), { cause });
    this.isLate = isLate;
  }
}

let onDoubt = () => {};

/** `listener` is called whenever a change may have been made that the page knows nothing of. */
export function whenInDoubt(listener: () => void) {
  onDoubt = listener;
}

/** A proxy's way to say that the server did not answer it. */
const GATEWAY_FAILURES = [502, 504];

/**
 * `fetch` with a time limit, and the only way in which the app may call it. The reply's body is under the same limit:
 * it may take as long as it likes while it keeps coming.
 */
export async function fetchInTime(
  request: Request,
  { limitMs, kind }: Terms = termsOf(request.method, new URL(request.url)),
): Promise<Response> {
  const ending = new AbortController();
  const cancel = () => ending.abort(request.signal.reason);
  if (request.signal.aborted) cancel();
  request.signal.addEventListener("abort", cancel);

  async function inTime<T>(step: Promise<T>): Promise<T> {
    const timer = setTimeout(() => ending.abort(), limitMs);
    try {
      return await step;
    } catch (cause) {
      if (request.signal.aborted) throw cause;
      if (kind === "change") onDoubt();
      throw new NoReply(kind, ending.signal.aborted, cause);
    } finally {
      clearTimeout(timer);
    }
  }

  request.headers.set("accept-language", ACCEPT_LANGUAGE);
  const response = await inTime(fetch(request, { signal: ending.signal }));
  if (kind === "change" && GATEWAY_FAILURES.includes(response.status)) onDoubt();
  // Chromium gives a 204 a body, which the constructor below would refuse.
  if (!response.body || response.status === 204) return response;

  const reader = response.body.getReader();
  const next = () => inTime(reader.read());
  if (response.headers.get("content-type")?.startsWith("text/event-stream")) {
    const events = new ReadableStream<Uint8Array>({
      async pull(stream) {
        const { done, value } = await next();
        if (done) stream.close();
        else stream.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason),
    });
    return new Response(events, response);
  }
  // It is read here, because a browser puts its own words in place of the reason why a body failed.
  const pieces: BlobPart[] = [];
  for (let piece = await next(); !piece.done; piece = await next()) pieces.push(piece.value);
  return new Response(new Blob(pieces), response);
}
