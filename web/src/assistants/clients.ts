export interface ClientGuide {
  client: string;
  steps: { label: string; text: string }[];
  note?: string;
}

interface Addresses {
  publicUrl: string;
  mcpUrl: string;
}

const json = (value: unknown) => JSON.stringify(value, null, 2);

/** How each client is told of this server. Without a token, a client signs in through the browser. */
export function clientGuides({ publicUrl, mcpUrl: url }: Addresses, token?: string): ClientGuide[] {
  const headers = token && { Authorization: `Bearer ${token}` };
  const headerFlag = token ? ` --header "Authorization: Bearer ${token}"` : "";
  const codexServer = `[mcp_servers.quiz]\nurl = "${url}"`;

  return [
    {
      client: "Claude Code",
      steps: [
        { label: "In a terminal", text: `claude mcp add --scope user --transport http quiz ${url}${headerFlag}` },
      ],
    },
    {
      client: "Cursor",
      steps: [{ label: ".cursor/mcp.json", text: json({ mcpServers: { quiz: { url, headers } } }) }],
    },
    {
      client: "VS Code",
      steps: [{ label: ".vscode/mcp.json", text: json({ servers: { quiz: { type: "http", url, headers } } }) }],
    },
    {
      client: "Codex",
      steps: token
        ? [
            { label: "~/.codex/config.toml", text: `${codexServer}\nbearer_token_env_var = "QUIZ_TOKEN"` },
            { label: "In your shell’s profile", text: `export QUIZ_TOKEN=${token}` },
          ]
        : [
            { label: "~/.codex/config.toml", text: codexServer },
            { label: "In a terminal", text: "codex mcp login quiz" },
          ],
    },
    token ? claudeDesktop(publicUrl, token) : webAssistants(url),
  ];
}

function claudeDesktop(publicUrl: string, token: string): ClientGuide {
  const quiz = { command: "quiz", args: ["mcp"], env: { QUIZ_APP_URL: publicUrl, QUIZ_TOKEN: token } };
  return {
    client: "Claude Desktop",
    steps: [{ label: "claude_desktop_config.json", text: json({ mcpServers: { quiz } }) }],
    note: "This needs the quiz command on your computer. Give its full path if Claude Desktop does not find it.",
  };
}

function webAssistants(url: string): ClientGuide {
  const reach = url.startsWith("https:") ? "" : " They only reach a public HTTPS address, which this one is not.";
  return {
    client: "claude.ai, ChatGPT",
    steps: [],
    note: `Add a custom connector in their settings, and give it the MCP address.${reach}`,
  };
}
