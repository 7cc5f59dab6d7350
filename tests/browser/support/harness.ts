// `browserTest` runs a test in Chromium with a fresh profile, against dist/ and fresh loopback origins.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type BrowserContext, type BrowserContextOptions, chromium, type Frame, type Page } from "playwright-core";
import { findChromium } from "../../../scripts/lib/chromium.mjs";
import { root } from "../../../scripts/lib/project.mjs";
import type { Archive } from "./archive.ts";
import { type Origin, startOrigins } from "./origins.ts";

export { addPelmanism, sharedFile, withoutShared } from "./shared.ts";

/** Long, because it only matters when a test is failing. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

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

type Options = BrowserContextOptions & { skip?: string | false; timeout?: number };
type Body = (world: World) => Promise<void>;

const executablePath = findChromium();
let started: ReturnType<typeof start> | undefined;

async function start() {
  const origins = await startOrigins();
  const args = [`--host-resolver-rules=${origins.resolverRules}`, "--no-proxy-server", "--ignore-certificate-errors"];
  const browser = await chromium.launch({ executablePath, args }).catch((error) => {
    origins.close();
    throw error;
  });
  return { origins, browser };
}

after(async () => {
  const running = await started;
  await running?.browser.close();
  running?.origins.close();
});

export function browserTest(name: string, ...rest: [Body] | [Options, Body]) {
  const [{ skip, timeout = 5 * PATIENCE_MS, ...options }, body] = rest.length === 1 ? [{} as Options, rest[0]] : rest;
  test(name, { skip: skip || (!executablePath && "no Chromium was found"), timeout }, async () => {
    started ??= start();
    const { origins, browser } = await started;
    // A service worker would answer for the servers, so only the tests of offline use allow one.
    const defaults = { viewport: { width: 1280, height: 790 }, serviceWorkers: "block" } as const;
    const context = await browser.newContext({ ...defaults, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().stack || error.error().message));
    context.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    const page = await context.newPage();
    try {
      await body({ page, context, errors, mirrorUrl: origins.mirrorUrl, ...origins.reset() });
      assert.deepEqual(errors, []);
    } catch (error) {
      if (errors.length) console.error(errors.join("\n"));
      await screenshot(page, `failed-${name.replace(/\W+/g, "-").slice(0, 60)}`).catch(() => {});
      throw error;
    } finally {
      await context.close();
    }
  });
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

/** Saves build/screenshots/NAME.png, for a person to look at. */
export async function screenshot(page: Page, name: string) {
  mkdirSync(join(root, "build/screenshots"), { recursive: true });
  await page.screenshot({ path: join(root, "build/screenshots", `${name}.png`), timeout: 20_000 });
}

/** Fails if axe-core finds anything serious or critical. */
export async function assertAccessible(where: Page | Frame) {
  await where.evaluate(readFileSync(join(root, "node_modules/axe-core/axe.min.js"), "utf8"));
  const { violations } = await where.evaluate(() => globalThis.axe.run({ iframes: false, preload: false }));
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
    [],
  );
}
