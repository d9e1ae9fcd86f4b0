/** Why the server did not take a sitting. Its words are not stored, since the next page may be in another language. */

import { t } from "@lingui/core/macro";
import type { ApiError } from "../../../platform/api/client.ts";
import type { Sitting } from "../sitting/sitting.ts";

const heard = new Map<string, string>();

/** Gives what is to be stored of it. */
export function noteRefusal({ key }: Sitting, { status, message }: ApiError): Sitting["refusal"] {
  heard.set(key, message);
  return status === 404 ? "gone" : "other";
}

export function whyRefused({ key, refusal }: Sitting): string {
  if (refusal === "gone") return t`The quiz was deleted, or is no longer shared with you.`;
  return heard.get(key) ?? t`The server did not take these answers.`;
}
