import { expect } from "vitest";

/**
 * Gives an exam the nearest closing time that the server takes. It refuses one that has passed when the request
 * arrives, and how long that takes depends on the machine.
 */
export async function closeSoon(patch: (changes: object) => Promise<{ text(): Promise<string> }>, marginMs = 1000) {
  const closesAt = new Date(Date.now() + marginMs).toISOString();
  const reply = await (await patch({ closesAt })).text();
  if (reply.includes("That time has passed.")) await closeSoon(patch, 2 * marginMs);
  else expect(JSON.parse(reply)).not.toHaveProperty("error");
}
