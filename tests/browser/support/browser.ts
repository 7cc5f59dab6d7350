// Chromium against loopback origins, for the tests and the benchmarks alike.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Frame, Page } from "@playwright/test";
import { findChromium } from "../../../scripts/lib/chromium.mjs";
import type { Archive } from "./archive.ts";
import type { Origin, Origins } from "./origins.ts";

/** Long, because it only matters when a test is failing. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** A service worker would answer for the servers, so only the tests of offline use allow one. */
export const WINDOW = { viewport: { width: 1280, height: 790 }, serviceWorkers: "block" } as const;
export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

export interface World {
  page: Page;
  context: BrowserContext;
  site: Origin;
  host: Origin;
  archive: Archive;
  mirrorUrl: string;
}

/** Launches a Chromium that can reach these origins and nothing else. */
export const chromiumOptions = ({ resolverRules }: Origins) => ({
  executablePath: findChromium(),
  args: [`--host-resolver-rules=${resolverRules}`, "--no-proxy-server", "--ignore-certificate-errors"],
});

/** Polls until `read` gives something truthy, and returns that. `expect.poll` returns nothing. */
export async function until<T>(read: () => T | Promise<T>, describe = () => String(read)): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(40)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`Gave up waiting for ${describe()}`);
}

/** Waits until the emulated screen shows `wanted`, and returns all its text. */
export async function screenShows(where: Page | Frame, wanted: string | RegExp, selector = "ts-player") {
  let text = "";
  const shows = async () => {
    // One message to the page, where a locator takes several. It fails while the page is being replaced.
    text = await where
      .evaluate((selector) => document.querySelector(selector)?.screenText?.() ?? "", selector)
      .catch(() => "");
    return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
  };
  await until(shows, () => `the screen to show ${wanted}. It shows:\n${text}`);
  return text;
}
