import type { Page } from "playwright-core";
import { expect } from "vitest";

const PROBE = "/health?probe";

/**
 * `page.route`, for a page that is about to send the request at once, as on a key. Chromium tells an open page of its first
 * route only after that call has returned, so this waits until a request is really caught.
 */
export async function intercept(page: Page, ...route: Parameters<Page["route"]>) {
  await page.route(...route);
  await page.route(
    (url) => url.href.endsWith(PROBE),
    (probe) => probe.fulfill({ body: "caught" }),
  );
  await expect.poll(() => page.evaluate(async (path) => (await fetch(path)).text(), PROBE)).toBe("caught");
}
