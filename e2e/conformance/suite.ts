import { execFile } from "node:child_process";
import { mkdtemp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { z } from "zod";
import type { Server } from "../support/server.ts";
import type { Scenario } from "./scenarios.ts";

const program = join(import.meta.dirname, "../node_modules/.bin/conformance");
const Checks = z.array(z.object({ id: z.string(), status: z.string(), errorMessage: z.string().optional() }));

/** The path of a Node that is new enough for the suite. */
export async function findNode(): Promise<string> {
  return (await promisify(execFile)("bash", [join(import.meta.dirname, "find-node")])).stdout.trim();
}

export async function runScenario(node: string, server: Server, { name, revision }: Scenario) {
  const folder = await mkdtemp(join(server.folder, "conformance-"));
  const args = ["server", "--url", `${server.url}/mcp`, "--scenario", name, "--spec-version", revision, "-o", folder];
  // The report is the verdict: the exit code is also 1 for a check that only lacks a fixture.
  const printed = await new Promise<string>((resolve) => {
    execFile(node, [program, ...args], (_error, stdout, stderr) => resolve(stdout + stderr));
  });
  const report = (await readdir(folder, { recursive: true })).find((path) => path.endsWith("checks.json"));
  if (!report) throw new Error(`${name} wrote no report:\n${printed}`);
  return Checks.parse(JSON.parse(await readFile(join(folder, report), "utf8")));
}
