import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

export const binary = resolve(process.env.QUIZ_BIN || join(import.meta.dirname, "../../target/debug/quiz"));

export type Environment = Record<string, string>;

/** The `quiz` command with a database of its own, in a temporary folder. */
export interface Installation {
  folder: string;
  env: Environment;
  /** Runs the command and gives its standard output. Any exit code but 0 rejects. */
  quiz(...args: string[]): Promise<string>;
  remove(): Promise<void>;
}

export async function install(extra: Environment = {}): Promise<Installation> {
  const folder = await mkdtemp(join(tmpdir(), "quizhall-e2e-"));
  const env = { ...inherited(), QUIZ_DB: join(folder, "quiz.db"), XDG_DATA_HOME: folder, ...extra };
  return {
    folder,
    env,
    quiz: async (...args) => (await promisify(execFile)(binary, args, { env, maxBuffer: Infinity })).stdout,
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** A developer's own settings could point a test at their real quizzes. */
function inherited(): Environment {
  const env: Environment = {};
  for (const [name, value] of Object.entries(process.env)) {
    if (value !== undefined && !/^(QUIZ|MCP)_/.test(name)) env[name] = value;
  }
  return env;
}
