// Chromium against dist/ and loopback origins, for the tests and the benchmarks alike.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type BrowserContext, type BrowserContextOptions, chromium, type Frame, type Page } from "playwright-core";
import { findChromium } from "../../../scripts/lib/chromium.mjs";
import type { Archive } from "./archive.ts";
import { type Origin, startOrigins } from "./origins.ts";

/** Long, because it only matters when a test is failing. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

export interface World {
  page: Page;
  context: BrowserContext;
  site: Origin;
  host: Origin;
  archive: Archive;
  mirrorUrl: string;
  /** Uncaught exceptions and CSP violations. Any that are left here fail the test. */
  errors: string[];
}

const executablePath = findChromium();

export const withoutChromium = !executablePath && "no Chromium was found";

/** Starts the origins, and a Chromium that can reach nothing else. */
export async function launchWith(driver) {
  const origins = await startOrigins();
  const args = [`--host-resolver-rules=${origins.resolverRules}`, "--no-proxy-server", "--ignore-certificate-errors"];
  const browser = await driver({ executablePath, args }).catch((error) => {
    origins.close();
    throw error;
  });
  return { origins, browser, close: () => browser.close().finally(origins.close) };
}

export async function startBrowser() {
  const { origins, browser, close } = await launchWith((options) => chromium.launch(options));

  /** Runs `body` with a fresh profile and fresh origins. */
  async function visit<T>(options: BrowserContextOptions, body: (world: World) => Promise<T>) {
    // A service worker would answer for the servers, so only the tests of offline use allow one.
    const defaults = { viewport: { width: 1280, height: 790 }, serviceWorkers: "block" } as const;
    const context = await browser.newContext({ ...defaults, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().stack || error.error().message));
    context.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    const page = await context.newPage();
    try {
      return await body({ page, context, errors, mirrorUrl: origins.mirrorUrl, ...origins.reset() });
    } finally {
      await context.close();
    }
  }
  return { visit, close };
}

/** Polls until `read` gives something truthy, and returns that. Unlike `waitForFunction`, it needs no `eval`. */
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
    text = await where.locator(selector).evaluate((player) => player.screenText?.() ?? "");
    return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
  };
  await until(shows, () => `the screen to show ${wanted}. It shows:\n${text}`);
  return text;
}
