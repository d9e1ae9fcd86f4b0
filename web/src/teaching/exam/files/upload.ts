import { t } from "@lingui/core/macro";
import { ApiError, api, asRepeated, reply } from "../../../platform/api/client.ts";

/** Why a file has not arrived. */
export type Trouble =
  /** It may go through in a moment. */
  | { kind: "held" }
  /** The attempt has ended, and no saved answer names it. A save that goes through would change that. */
  | { kind: "unnamed" }
  /** The results are released, or the attempt is gone. Either can be undone. */
  | { kind: "late" }
  /** The same would be refused again. Only the page that was told why has the message. */
  | { kind: "refused"; message?: string };

export const reasonOf = (trouble: Trouble | undefined) => (trouble?.kind === "refused" ? trouble.message : undefined);

export type Outcome = Trouble | { kind: "arrived" } | { kind: "unwanted" };

export interface Parcel {
  hash: string;
  blob: Blob;
  limitMs: number;
  signal: AbortSignal;
}

const FAULTS_OF_THE_FILE = [413, 415, 422];

/** The options of a call whose body is the file. It gives way to the page's saves. */
export const asBytes = ({ blob, limitMs, signal }: Parcel) => ({
  body: "",
  bodySerializer: () => blob,
  headers: { "Content-Type": blob.type },
  priority: "low" as const,
  signal,
  ...asRepeated(limitMs),
});

export function troubleOf(error: unknown): Trouble {
  if (!(error instanceof ApiError)) return { kind: "held" };
  if (error.code === "file_not_named") return { kind: "unnamed" };
  // A 404 without a code is a proxy's.
  if (error.status === 410 || (error.status === 404 && error.code)) return { kind: "late" };
  if (error.status === 413 && !error.code) {
    return { kind: "refused", message: t`The server’s network does not let a file of this size through.` };
  }
  return FAULTS_OF_THE_FILE.includes(error.status) ? { kind: "refused", message: error.message } : { kind: "held" };
}

export async function upload(id: number, parcel: Parcel): Promise<Outcome> {
  const params = { path: { id, hash: parcel.hash } };
  try {
    const stored = await reply(api.PUT("/app/api/attempts/{id}/files/{hash}", { params, ...asBytes(parcel) }));
    // A network's own sign-in page answers 200 too.
    return { kind: stored.hash === parcel.hash ? "arrived" : "held" };
  } catch (error) {
    return troubleOf(error);
  }
}
