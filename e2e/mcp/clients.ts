import * as v2 from "@modelcontextprotocol/client";
import { StdioClientTransport as StdioTransportV2 } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { expect, onTestFinished } from "vitest";
import { loadQuiz } from "../support/bank.ts";
import { binary, type Environment, type Installation, install } from "../support/installation.ts";
import { createToken, type Server, serverForTest } from "../support/server.ts";

const PINNED_REVISION = "2026-07-28";
const IDENTITY = { name: "quizhall-e2e", version: "0.0.0" };

/** What the two generations of the official client have in common. */
export interface McpClient {
  listTools(): Promise<{ tools: { name: string }[] }>;
  callTool(call: { name: string; arguments: Record<string, unknown> }): Promise<unknown>;
  listResources(): Promise<{ resources: { uri: string }[] }>;
  listResourceTemplates(): Promise<{ resourceTemplates: { uriTemplate: string }[] }>;
  readResource(request: { uri: string }): Promise<unknown>;
}

interface Sdk {
  http(url: URL, token: string): Promise<McpClient>;
  stdio(env: Environment, ...flags: string[]): Promise<McpClient>;
}

const bearer = (token: string) => ({ requestInit: { headers: { Authorization: `Bearer ${token}` } } });
const command = (env: Environment, flags: string[]) => ({ command: binary, args: ["mcp", ...flags], env });

async function connectV1(transport: Transport): Promise<McpClient> {
  const client = new Client(IDENTITY);
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

async function connectV2(transport: v2.Transport): Promise<McpClient> {
  const client = new v2.Client(IDENTITY, { versionNegotiation: { mode: { pin: PINNED_REVISION } } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  expect(client.getNegotiatedProtocolVersion()).toBe(PINNED_REVISION);
  return client;
}

const sdkV1: Sdk = {
  http: (url, token) => connectV1(new StreamableHTTPClientTransport(url, bearer(token))),
  stdio: (env, ...flags) => connectV1(new StdioClientTransport(command(env, flags))),
};

const sdkV2: Sdk = {
  http: (url, token) => connectV2(new v2.StreamableHTTPClientTransport(url, bearer(token))),
  stdio: (env, ...flags) => connectV2(new StdioTransportV2(command(env, flags))),
};

export async function connectOverHttp(server: Server, path = "/mcp"): Promise<McpClient> {
  return sdkV2.http(new URL(path, server.url), await createToken(server));
}

type Named<T> = [name: string, value: T];

export const sdks: Named<Sdk>[] = [
  ["client 1.x", sdkV1],
  [`client 2.x at ${PINNED_REVISION}`, sdkV2],
];

export const overSse = (url: URL, token?: string) => connectV1(new SSEClientTransport(url, token ? bearer(token) : {}));

/** A client, and the command on the same database, which holds the sample quiz. Both last as long as the test. */
export interface Connection extends Pick<Installation, "quiz"> {
  client: McpClient;
}

async function overHttp(connect: Sdk["http"], path: string): Promise<Connection> {
  const server = await serverForTest();
  await loadQuiz(server);
  return { client: await connect(new URL(path, server.url), await createToken(server)), quiz: server.quiz };
}

export async function overStdio(sdk: Sdk, ...flags: string[]): Promise<Connection> {
  const installation = await install();
  onTestFinished(installation.remove);
  await loadQuiz(installation);
  return { client: await sdk.stdio(installation.env, ...flags), quiz: installation.quiz };
}

type Connect = () => Promise<Connection>;

export const transports: Named<Connect>[] = [
  ...sdks.flatMap(([name, sdk]): Named<Connect>[] => [
    [`${name}, Streamable HTTP`, () => overHttp(sdk.http, "/mcp")],
    [`${name}, stdio`, () => overStdio(sdk)],
  ]),
  ["client 1.x, SSE at /mcp/sse", () => overHttp(overSse, "/mcp/sse")],
  ["client 1.x, SSE at /sse", () => overHttp(overSse, "/sse")],
];
