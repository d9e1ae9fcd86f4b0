// Runs in the browser: the least of a chat client that shows a card.
import {
  AppBridge,
  type McpUiHostCapabilities,
  type McpUiHostContext,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";

type ToolResult = Parameters<AppBridge["sendToolResult"]>[0];

export interface Showing {
  html: string;
  input: Record<string, unknown>;
  abilities: McpUiHostCapabilities;
  context: McpUiHostContext;
}

declare global {
  interface Window {
    /** The test gives this one, which reaches the server through the official client. */
    callTool(params: object): Promise<ToolResult>;
    showCard(showing: Showing): Promise<void>;
    bridge: AppBridge;
    /** The last of each thing that the card sent. */
    received: { context?: string; message?: string; state?: Record<string, unknown> | null };
  }
}

/** What the specification has a host enforce on a card that declares no domain. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'none'";

const textOf = (blocks: { type: string; text?: string }[] = []) => blocks.map(({ text }) => text).join("");

window.showCard = async ({ html, input, abilities, context }) => {
  const frame = Object.assign(document.createElement("iframe"), { title: "Card", sandbox: "allow-scripts" });
  frame.style.cssText = "width: 100%; max-width: 40rem; border: 0";
  document.querySelector("div")?.replaceChildren(frame);
  if (!frame.contentWindow) throw new Error("The frame has no window.");

  // The bridge offers to keep a card's state only if it is told what was kept so far.
  const hostContext = { viewState: null, ...context };
  const bridge = new AppBridge(null, { name: "test host", version: "0" }, abilities, { hostContext });
  Object.assign(window, { bridge, received: {} });
  const note = async (received: Window["received"]) => {
    Object.assign(window.received, received);
    return {};
  };
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onupdatemodelcontext = ({ content }) => note({ context: textOf(content) });
  bridge.onmessage = ({ content }) => note({ message: textOf(content) });
  bridge.onsetviewstate = ({ state }) => note({ state });
  bridge.addEventListener("sizechange", ({ height }) => frame.setAttribute("height", String(height)));
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));

  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`);
  await initialized;
  await bridge.sendToolInput({ arguments: input });
  await bridge.sendToolResult(await window.callTool({ name: "practice", arguments: input }));
};
