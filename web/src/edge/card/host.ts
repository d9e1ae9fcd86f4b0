/** The card's side of MCP Apps, revision 2026-01-26: JSON-RPC, posted to and from the frame's parent. */

export interface HostContext {
  theme?: "light" | "dark";
  styles?: { variables?: Record<string, string | undefined> };
  viewState?: unknown;
}

/** What a host offers. Each is absent if it does not. */
export interface Abilities {
  serverTools?: object;
  updateModelContext?: object;
  message?: object;
  viewState?: object;
}

export interface ToolResult {
  content?: { text?: string }[];
  isError?: boolean;
}

interface Notifications {
  "ui/notifications/tool-input": { arguments?: Record<string, unknown> };
  "ui/notifications/tool-result": ToolResult;
  "ui/notifications/tool-cancelled": object;
  "ui/notifications/host-context-changed": HostContext;
}

type Listeners = { [Method in keyof Notifications]: (params: Notifications[Method]) => void };

interface Message {
  jsonrpc?: string;
  id?: string | number;
  method?: string;
  params?: never;
  result?: never;
  error?: { message: string };
}

const METHOD_NOT_FOUND = -32601;

const waiting = new Map<Message["id"], (reply: Message) => void>();
let lastId = 0;

// A card cannot know its host's origin.
const post = (message: object) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

export function request<Result>(method: string, params: object): Promise<Result> {
  const id = ++lastId;
  post({ id, method, params });
  return new Promise((resolve, reject) => {
    waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result as Result)));
  });
}

function receive({ id, method, params, ...reply }: Message, listeners: Listeners) {
  if (!method) {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  } else if (id === undefined) {
    if (Object.hasOwn(listeners, method)) listeners[method as keyof Listeners](params ?? {});
  } else if (method === "ping" || method === "ui/resource-teardown") {
    post({ id, result: {} });
  } else {
    post({ id, error: { code: METHOD_NOT_FOUND, message: `The card has no method ${method}.` } });
  }
}

export async function connect(listeners: Listeners, onReady: (abilities: Abilities, context: HostContext) => void) {
  addEventListener("message", ({ source, data }: MessageEvent<Message | null>) => {
    if (source === parent && data?.jsonrpc === "2.0") receive(data, listeners);
  });
  const host = await request<{ hostCapabilities?: Abilities; hostContext?: HostContext }>("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "quizhall-practice", version: "1" },
    appCapabilities: { availableDisplayModes: ["inline"] },
  });
  onReady(host.hostCapabilities ?? {}, host.hostContext ?? {});
  post({ method: "ui/notifications/initialized", params: {} });
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    post({ method: "ui/notifications/size-changed", params: { width: innerWidth, height } });
  }).observe(document.body);
}

export function takeTheme({ theme, styles }: HostContext) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value ?? null);
}
