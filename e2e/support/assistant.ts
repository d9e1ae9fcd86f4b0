import { type OAuthClientProvider, UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { button } from "./browser.ts";
import { serveOnLoopback } from "./loopback.ts";
import type { Server } from "./server.ts";

/** The official client, which is told nothing but the MCP address. */
export class Assistant {
  /** What the client keeps between requests. */
  readonly memory: { client?: OAuthClientInformationMixed; tokens?: OAuthTokens; verifier?: string; page?: URL } = {};
  readonly #address: URL;
  readonly #provider: OAuthClientProvider;

  static async start(server: Server, name = "Study Buddy", path = "/mcp"): Promise<Assistant> {
    const origin = await serveOnLoopback((_, response) => response.end("Back at the assistant."));
    return new Assistant(new URL(path, server.url), name, `${origin}/callback`);
  }

  private constructor(address: URL, name: string, redirectUrl: string) {
    const { memory } = this;
    this.#address = address;
    this.#provider = {
      redirectUrl,
      clientMetadata: {
        client_name: name,
        redirect_uris: [redirectUrl],
        grant_types: ["authorization_code", "refresh_token"],
        token_endpoint_auth_method: "none",
      },
      clientInformation: () => memory.client,
      tokens: () => memory.tokens,
      codeVerifier: () => memory.verifier ?? "",
      saveClientInformation: (client) => void Object.assign(memory, { client }),
      saveTokens: (tokens) => void Object.assign(memory, { tokens }),
      saveCodeVerifier: (verifier) => void Object.assign(memory, { verifier }),
      redirectToAuthorization: (page) => void Object.assign(memory, { page }),
      invalidateCredentials: () => void Object.assign(memory, { tokens: undefined }),
    };
  }

  #transport = () => new StreamableHTTPClientTransport(this.#address, { authProvider: this.#provider });

  async connect(): Promise<Client> {
    const client = new Client({ name: "quizhall-e2e", version: "0.0.0" });
    onTestFinished(() => client.close());
    await client.connect(this.#transport());
    return client;
  }

  /** Is turned away, discovers the server and registers. Gives the address that it would open in a browser. */
  async askForAccess(): Promise<string> {
    await expect(this.connect()).rejects.toThrow(UnauthorizedError);
    return String(this.memory.page);
  }

  /** Answers the consent page, and gives what the browser brings back to the assistant. */
  async answer(page: Page, decision: "Allow" | "Deny"): Promise<URLSearchParams> {
    await button(page, decision).click();
    await page.waitForURL(`${this.#provider.redirectUrl}?**`);
    return new URL(page.url()).searchParams;
  }

  async beAllowed(page: Page): Promise<Client> {
    await this.#transport().finishAuth((await this.answer(page, "Allow")).get("code") ?? "");
    return this.connect();
  }
}
