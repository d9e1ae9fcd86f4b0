import { t } from "@lingui/core/macro";
import { createContext } from "react";
import type { Schemas } from "../../../platform/api/client.ts";

export type AnswerFile = Schemas["AnswerFile"];
export type StoredFile = Schemas["StoredFile"];

/** A file whose bytes can be shown, from the server or from this browser. */
export interface Located extends Omit<StoredFile, "hash"> {
  address: string;
}

/** Gives nothing for a file that has not arrived. */
export type Locate = (hash: string) => Located | undefined;

export const LocateContext = createContext<Locate>(() => undefined);

/** An attempt's files that the server has. */
export interface Arrived {
  attemptId: number;
  files: StoredFile[];
}

export const PDF = "application/pdf";

export const fileAddress = (attemptId: number, hash: string) => `/app/api/attempts/${attemptId}/files/${hash}`;

export const locateIn =
  ({ attemptId, files }: Arrived): Locate =>
  (hash) => {
    const file = files.find((file) => file.hash === hash);
    return file && { ...file, address: fileAddress(attemptId, hash) };
  };

/** Fetches the photos of an answer that is about to be shown. */
export function preloadFiles({ attemptId, files }: Arrived) {
  for (const { hash, mediaType } of files) if (mediaType !== PDF) new Image().src = fileAddress(attemptId, hash);
}

/** Files have no names, since a name could tell a grader whose answer it is. `position` counts from 0. */
export function nameOf(located: Pick<Located, "mediaType"> | undefined, position: number): string {
  const number = position + 1;
  if (!located) return t`File ${number}`;
  return located.mediaType === PDF ? t`PDF ${number}` : t`Photo ${number}`;
}
