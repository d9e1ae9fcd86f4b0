import { expect } from "vitest";
import { z } from "zod";
import type { McpClient } from "./clients.ts";

type Arguments = Record<string, unknown>;

const Text = z.object({ type: z.literal("text"), text: z.string() });
const ToolResult = z.object({
  content: z.tuple([Text], Text),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().default(false),
});
const ResourceResult = z.object({
  contents: z.tuple([z.object({ uri: z.string(), mimeType: z.literal("application/json"), text: z.string() })]),
});
const Failure = z.strictObject({
  errorCategory: z.string(),
  isRetryable: z.boolean(),
  attempted: z.string(),
  customerMessage: z.string().min(1),
  suggestedAction: z.string().min(1),
});

/** These keep quiz-prep's shape, in which the structure has the reply under `result`. */
const WRAPPED = ["list_quizzes", "get_questions", "manage_quiz", "manage_scores"];

export async function toolNames(client: McpClient): Promise<string[]> {
  return (await client.listTools()).tools.map((tool) => tool.name);
}

async function result(client: McpClient, name: string, args: Arguments, isError: boolean) {
  const result = ToolResult.parse(await client.callTool({ name, arguments: args }));
  expect(result.isError, result.content[0].text).toBe(isError);
  return { text: result.content[0].text, structured: result.structuredContent };
}

/** The reply of a call that must succeed, with its text and its structure saying the same. */
export async function call(client: McpClient, name: string, args: Arguments = {}): Promise<unknown> {
  const { text, structured } = await result(client, name, args, false);
  const reply: unknown = args.action === "export" ? text : JSON.parse(text);
  expect(structured).toEqual(expect.objectContaining(WRAPPED.includes(name) ? { result: reply } : JSON.parse(text)));
  return reply;
}

/** The structured error of a call that must fail. */
export async function failure(client: McpClient, name: string, args: Arguments = {}) {
  const { text, structured } = await result(client, name, args, true);
  expect(structured).toBeUndefined();
  return Failure.parse(JSON.parse(text));
}

/** The structured error in the message of a request that must be rejected. */
export async function rejection(request: Promise<unknown>) {
  const error = await request.catch((error: unknown) => error);
  const { message } = z.instanceof(Error).parse(error);
  // Client 1.x puts "MCP error CODE: " first.
  return Failure.parse(JSON.parse(message.slice(message.indexOf("{"))));
}

export async function read(client: McpClient, uri: string): Promise<unknown> {
  const [content] = ResourceResult.parse(await client.readResource({ uri })).contents;
  expect(content.uri).toBe(uri);
  return JSON.parse(content.text);
}
