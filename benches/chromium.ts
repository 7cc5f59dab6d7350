// Chromium outside the test runner, with the browser tests' origins and helpers.

import { type BrowserContextOptions, chromium } from "@playwright/test";
import { findChromium } from "../scripts/lib/chromium.mjs";
import { chromiumOptions, PATIENCE_MS, WINDOW, type World } from "../tests/browser/support/browser.ts";
import { startOrigins } from "../tests/browser/support/origins.ts";
import { hasShared } from "../tests/support/shared.ts";

export * from "../tests/browser/support/browser.ts";
export * from "../tests/browser/support/catalogue.ts";
export * from "../tests/browser/support/first-play.ts";
export * from "../tests/browser/support/pelmanism.ts";
export * from "../tests/browser/support/player.ts";
export * from "../tests/support/shared.ts";

export const withoutChromium = !findChromium() && "no Chromium was found";
export const withoutShared = !hasShared && "../shared is not there";

export async function launchWith(driver) {
  const origins = await startOrigins();
  const browser = await driver(chromiumOptions(origins)).catch((error) => {
    origins.close();
    throw error;
  });
  return { origins, browser, close: () => browser.close().finally(origins.close) };
}

export async function startBrowser() {
  const { origins, browser, close } = await launchWith((options) => chromium.launch(options));

  /** Runs `body` with a fresh profile and fresh origins. */
  async function visit<T>(options: BrowserContextOptions, body: (world: World) => Promise<T>) {
    const context = await browser.newContext({ ...WINDOW, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    try {
      return await body({ page: await context.newPage(), context, mirrorUrl: origins.mirrorUrl, ...origins.reset() });
    } finally {
      await context.close();
    }
  }
  return { visit, close };
}
