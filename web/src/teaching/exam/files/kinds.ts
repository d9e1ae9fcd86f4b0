/** What a file is, by its bytes. A name or a type from the system is only a claim. */

import { t } from "@lingui/core/macro";
import { size } from "../../../platform/text/size.ts";

export const MAX_FILE_BYTES = 20 * 2 ** 20;
/** Given these, an iPhone hands over its HEIC photos as JPEG. */
export const PHOTO_TYPES = "image/jpeg,image/png,image/webp";
export const FILE_TYPES = `${PHOTO_TYPES},application/pdf`;

export type Kind = "photo" | "heif" | "pdf";

const SIGNATURES: [RegExp, Kind][] = [
  [/^\xff\xd8\xff|^\x89PNG\r\n|^RIFF.{4}WEBP/s, "photo"],
  [/^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1|avif)/s, "heif"],
  [/^%PDF-/, "pdf"],
];
/** Scanners leave padding after the end of a PDF. The server allows as much. */
const PDF_TAIL = 64 * 2 ** 10;

const latin1 = (bytes: ArrayBuffer) => Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");

type Described = Pick<File, "name" | "type">;

function claimOf({ name, type }: Described): "photo" | "pdf" | undefined {
  if (/\.(jpe?g|png|webp|hei[cf])$/i.test(name) || PHOTO_TYPES.split(",").includes(type)) return "photo";
  return /\.pdf$/i.test(name) || type === "application/pdf" ? "pdf" : undefined;
}

export function checkSize({ name, size: bytes }: Pick<File, "name" | "size">) {
  if (bytes === 0) throw new Error(t`“${name}” is empty.`);
  if (bytes > MAX_FILE_BYTES) {
    throw new Error(t`“${name}” is too large. A file can have up to ${{ size: size(MAX_FILE_BYTES) }}.`);
  }
}

/** Throws a message for the student, unless the file is one that an answer takes. */
export function kindOf(file: Described, bytes: ArrayBuffer): Kind {
  const { name } = file;
  const start = latin1(bytes.slice(0, 16));
  const [kind, claim] = [SIGNATURES.find(([signature]) => signature.test(start))?.[1], claimOf(file)];
  if (claim === "pdf" && kind !== "pdf") throw new Error(t`“${name}” is named as a PDF, but it is not one.`);
  if (claim === "photo" && (!kind || kind === "pdf")) {
    throw new Error(t`“${name}” is named as a photo, but it is not one.`);
  }
  if (!kind) throw new Error(t`“${name}” cannot be added. Only photos (JPEG, PNG or WebP) and PDFs can.`);
  if (kind === "pdf" && !latin1(bytes.slice(-PDF_TAIL)).includes("%%EOF")) {
    throw new Error(t`“${name}” is damaged or incomplete. Save the PDF again.`);
  }
  return kind;
}
