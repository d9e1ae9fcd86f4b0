import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Picture } from "./render.ts";

/** The server lets browsers keep what is under `assets/` for good, so each name holds a hash of its content. */
export const PICTURES_FOLDER = "assets/manual/";

/** Where a PNG's header has them. */
const WIDTH_AT = 16;
const HEIGHT_AT = 20;

/** The PNG files in the manual's folder `pictures`, by the path that a page writes. */
export function readPictures(manualFolder: string): Map<string, Picture & { bytes: Buffer }> {
  const files = readdirSync(join(manualFolder, "pictures")).filter((file) => file.endsWith(".png"));
  return new Map(
    files.map((file) => {
      const bytes = readFileSync(join(manualFolder, "pictures", file));
      const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 8);
      const address = `/${PICTURES_FOLDER}${basename(file, ".png")}-${hash}.png`;
      const size = { width: bytes.readUInt32BE(WIDTH_AT), height: bytes.readUInt32BE(HEIGHT_AT) };
      return [`pictures/${file}`, { address, bytes, ...size }];
    }),
  );
}
