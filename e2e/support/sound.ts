import type { Locator } from "playwright-core";
import { expect } from "vitest";

const RATE = 8000;

/** A WAV file with two seconds of a tone. */
export function tone(): Buffer {
  const samples = Buffer.from(Array.from({ length: 2 * RATE }, (_, index) => 128 + 60 * Math.sin(index / 3)));
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data....", "latin1");
  header.writeUInt32LE(36 + samples.length, 4);
  header.writeUInt32LE(RATE, 24);
  header.writeUInt32LE(RATE, 28);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

/** The player has the whole tone, can seek in it, and plays it at a press of Space. */
export async function expectPlays(player: Locator) {
  const read = () =>
    player.evaluate(({ seekable, played }: HTMLAudioElement) => ({
      seconds: seekable.length && seekable.end(0),
      hasPlayed: played.length > 0,
    }));
  await expect.poll(read).toEqual({ seconds: 2, hasPlayed: false });
  await player.press("Space");
  await expect.poll(read).toEqual({ seconds: 2, hasPlayed: true });
}
