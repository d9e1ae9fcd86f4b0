import { join } from "node:path";
import { getToolUiResourceUri, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import axe from "axe-core";
import { build } from "vite";
import { expect } from "vitest";
import { z } from "zod";
import { connectOverHttp } from "../mcp/clients.ts";
import { RULES, violations } from "./accessibility.ts";
import { openBrowser } from "./browser.ts";
import type { Showing } from "./card-host.ts";
import { serveOnLoopback } from "./loopback.ts";
import { serverWithEveryType } from "./practice.ts";

const Page = z.object({ contents: z.tuple([z.object({ mimeType: z.literal(RESOURCE_MIME_TYPE), text: z.string() })]) });

const ALL_ABILITIES = {
  serverTools: {},
  updateModelContext: { text: {} },
  message: { text: {} },
  viewState: { maxBytes: 65_536 },
};

async function bundleHost(): Promise<string> {
  const lib = { entry: join(import.meta.dirname, "card-host.ts"), name: "host", formats: ["iife" as const] };
  const built = await build({ configFile: false, logLevel: "error", build: { write: false, minify: false, lib } });
  return [built]
    .flat()
    .map((result) => ("output" in result ? result.output[0].code : ""))
    .join("");
}

let script: Promise<string> | undefined;

/** A host in a browser, which finds the card as a real one does: by the tool's listing. */
export async function openHost() {
  const server = await serverWithEveryType();
  const client = await connectOverHttp(server);
  const tool = (await client.listTools()).tools.find(({ name }) => name === "practice");
  const html = Page.parse(await client.readResource({ uri: getToolUiResourceUri(tool ?? {}) ?? "" })).contents[0].text;

  const page = await openBrowser(server);
  const origin = await serveOnLoopback((_, response) => {
    response
      .setHeader("Content-Type", "text/html")
      .end("<!doctype html><title>Host</title><body style='margin: 0'><div></div>");
  });
  await page.exposeFunction("callTool", client.callTool.bind(client));
  await page.goto(origin);
  script ??= bundleHost();
  await page.addScriptTag({ content: await script });

  const card = page.frameLocator("iframe").locator("body");
  return {
    server,
    page,
    card,
    show: (input: Showing["input"], more: Partial<Showing> = {}) =>
      page.evaluate(
        (json) => window.showCard(JSON.parse(json)),
        JSON.stringify({
          html,
          input,
          abilities: ALL_ABILITIES,
          context: {},
          ...more,
        }),
      ),
    received: () => page.evaluate(() => window.received),

    /** In both of the host's themes, and at a phone's width. The frame fits the card, so nothing scrolls. */
    async expectAccessible(name: string) {
      const frame = page.frames()[1];
      await frame?.evaluate(axe.source);
      for (const [theme, width] of [
        ["dark", 360],
        ["light", 800],
      ] as const) {
        await page.setViewportSize({ width, height: 900 });
        await page.evaluate((theme) => window.bridge.sendHostContextChange({ theme }), theme);
        await expect.poll(() => card.evaluate((body) => getComputedStyle(body).colorScheme)).toBe(theme);
        const overflow = () =>
          card.evaluate((body) => [
            body.scrollWidth - innerWidth,
            Math.ceil(body.getBoundingClientRect().height) - innerHeight,
          ]);
        await expect.poll(overflow).toEqual([0, 0]);
        const folder = process.env.E2E_SCREENSHOTS;
        if (folder) await page.locator("iframe").screenshot({ path: join(folder, `${name}-${theme}.png`) });
        expect.soft(await frame?.evaluate(violations, RULES), `${name}, ${theme}`).toEqual([]);
      }
    },
  };
}
