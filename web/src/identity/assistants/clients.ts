import { t } from "@lingui/core/macro";
import type { Schemas } from "../../platform/api/client.ts";
import type { Audience } from "./audiences.ts";

export interface ClientGuide {
  client: string;
  steps: { label: string; text: string }[];
  note?: string;
}

interface Endpoint {
  /** What a client files it under. The two differ, so that a client can have both. */
  name: string;
  url: string;
  publicUrl: string;
  /** The arguments with which the `quiz` command relays to it. */
  args: string[];
}

export function endpointOf({ publicUrl, mcpUrl, teachingMcpUrl }: Schemas["Site"], audience: Audience): Endpoint {
  return audience === "study"
    ? { name: "quiz", url: mcpUrl, publicUrl, args: ["mcp"] }
    : { name: "quiz-teaching", url: teachingMcpUrl, publicUrl, args: ["mcp", "--teaching"] };
}

const json = (value: unknown) => JSON.stringify(value, null, 2);

/** How each client is told of this server. Without a token, a client signs in through the browser. */
export function clientGuides(endpoint: Endpoint, token?: string): ClientGuide[] {
  const { name, url } = endpoint;
  const headers = token && { Authorization: `Bearer ${token}` };
  const headerFlag = token ? ` --header "Authorization: Bearer ${token}"` : "";
  const codexServer = `[mcp_servers.${name}]\nurl = "${url}"`;

  return [
    {
      client: "Claude Code",
      steps: [
        { label: t`In a terminal`, text: `claude mcp add --scope user --transport http ${name} ${url}${headerFlag}` },
      ],
    },
    {
      client: "Cursor",
      steps: [{ label: ".cursor/mcp.json", text: json({ mcpServers: { [name]: { url, headers } } }) }],
    },
    {
      client: "VS Code",
      steps: [{ label: ".vscode/mcp.json", text: json({ servers: { [name]: { type: "http", url, headers } } }) }],
    },
    {
      client: "Codex",
      steps: token
        ? [
            { label: "~/.codex/config.toml", text: `${codexServer}\nbearer_token_env_var = "QUIZ_TOKEN"` },
            { label: t`In your shell’s profile`, text: `export QUIZ_TOKEN=${token}` },
          ]
        : [
            { label: "~/.codex/config.toml", text: codexServer },
            { label: t`In a terminal`, text: `codex mcp login ${name}` },
          ],
    },
    token ? claudeDesktop(endpoint, token) : webAssistants(url),
  ];
}

function claudeDesktop({ name, publicUrl, args }: Endpoint, token: string): ClientGuide {
  const relay = { command: "quiz", args, env: { QUIZ_APP_URL: publicUrl, QUIZ_TOKEN: token } };
  return {
    client: "Claude Desktop",
    steps: [{ label: "claude_desktop_config.json", text: json({ mcpServers: { [name]: relay } }) }],
    note: t`This needs the quiz command on your computer. Give its full path if Claude Desktop does not find it.`,
  };
}

function webAssistants(url: string): ClientGuide {
  const step = t`Add a custom connector in their settings, and give it the MCP address.`;
  return {
    client: "claude.ai, ChatGPT",
    steps: [],
    note: url.startsWith("https:")
      ? step
      : `${step} ${t`They only reach a public HTTPS address, which this one is not.`}`,
  };
}
