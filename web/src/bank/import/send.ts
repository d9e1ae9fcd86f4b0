import { t } from "@lingui/core/macro";
import { api, asUpload, reply, type Schemas } from "../../platform/api/client.ts";
import type { Pool } from "../pools/pools.ts";

export type Report = Schemas["ImportReport"];

export type Format = Report["format"];

/** What the person says about a file, where the server's own reading of it was wrong or came to nothing. */
export interface Said {
  format?: Format;
  keys?: Schemas["Keys"];
  encoding?: string;
}

export const FORMAT_NAMES: Record<Format, string> = {
  aiken: t`Aiken or lettered text`,
  apkg: t`Anki package`,
  anki: t`Anki text export`,
  blackboard: "Blackboard",
  brightspace: "Brightspace",
  csv: t`CSV or TSV`,
  xlsx: t`Excel or OpenDocument sheet`,
  gift: "GIFT",
  markdown: "Markdown",
  mbz: t`Moodle backup`,
  "moodle-xml": "Moodle XML",
  opentdb: "Open Trivia DB",
  qti: "QTI",
  quizlet: "Quizlet",
  docx: "Word",
  yaml: t`YAML or JSON`,
};

/** The server's limits. It hangs up on a larger file, and a browser then drops the reply that says why. */
const MAX_FILE_MIB = 64;
const MAX_PACKAGE_MIB = 512;

/**
 * A copy in memory, so that what is imported is what was previewed, even if the file is saved again meanwhile. A large
 * Anki package stays on the disk, and the browser refuses to send one that has changed.
 */
export async function snapshot(file: File): Promise<File> {
  if (file.size > MAX_FILE_MIB * 2 ** 20) {
    if (/\.(apkg|colpkg)$/i.test(file.name) && file.size <= MAX_PACKAGE_MIB * 2 ** 20) return file;
    throw new Error(
      t`The file is larger than the limit of ${{ limit: MAX_FILE_MIB }} MiB, or ${{ packageLimit: MAX_PACKAGE_MIB }} MiB for an Anki package. Split it, or export only the questions or the decks that you need.`,
    );
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(t`That cannot be read as a file. If it is a folder, zip it first.`);
  });
  return new File([bytes], file.name);
}

interface Sending extends Said {
  file: File;
  /** Without it, the quiz called `name` is used, or else the one that the file names. Either is made if needed. */
  pool?: Pool;
  name?: string;
  replace?: boolean;
  overwrite?: boolean;
  dryRun?: boolean;
}

export function send({ file, pool, name, ...query }: Sending): Promise<Report> {
  const upload = asUpload(file);
  return reply(
    pool
      ? api.POST("/app/api/pools/{id}/import", { params: { path: { id: pool.id }, query }, ...upload })
      : api.POST("/app/api/imports", { params: { query: { ...query, name } }, ...upload }),
  );
}

/** The first of `slug-2`, `slug-3` and so on that none of `pools` has. */
export function freeSlug(slug: string, pools: Pool[]): string {
  for (let number = 2; ; number++) {
    const candidate = `${slug.slice(0, 100)}-${number}`;
    if (!pools.some((pool) => pool.slug === candidate)) return candidate;
  }
}

export const newReviewsOf = (report: Report) => report.package?.newReviews ?? 0;
