import { t } from "@lingui/core/macro";
import { PDF, type StoredFile } from "../../../bank/questions/files/source.ts";
import { hashOf } from "./hash.ts";
import { checkSize, kindOf } from "./kinds.ts";
import { shrink } from "./shrink.ts";

export interface Prepared extends StoredFile {
  bytes: ArrayBuffer;
}

const described = async (bytes: ArrayBuffer, mediaType: string): Promise<Prepared> => ({
  bytes,
  mediaType,
  size: bytes.byteLength,
  hash: await hashOf(bytes),
});

/** A chosen file as it is to be sent. It rejects with a message for the student. */
export async function prepare(file: File): Promise<Prepared> {
  const { name } = file;
  checkSize(file);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(t`“${name}” cannot be read. It may be a folder, or have been moved.`);
  });
  const kind = kindOf(file, bytes);
  if (kind === "pdf") return described(bytes, PDF);
  const photo = await shrink(bytes).catch(() => undefined);
  if (photo) return described(await photo.arrayBuffer(), photo.type);
  throw new Error(
    kind === "heif"
      ? t`“${name}” is in a format that this browser cannot read. Save it as a JPEG first.`
      : t`“${name}” cannot be read as a photo. It is damaged, or has too many pixels.`,
  );
}
