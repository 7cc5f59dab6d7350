// A browser test gets Chromium with a fresh profile, and fresh loopback origins.

import assert from "node:assert/strict";
import { test as base } from "@playwright/test";
import { findHeadlessShell } from "../../../scripts/lib/chromium.mjs";
import { needRoms } from "../../support/shared.ts";
import { chromiumOptions, type World } from "./browser.ts";
import { type Origins, startOrigins } from "./origins.ts";

export { expect } from "@playwright/test";
export { PHONE, screenShows, until, type World } from "./browser.ts";
export { assertAccessible, screenshot } from "./looks.ts";

interface Fixtures extends Omit<World, "page" | "context"> {
  /** Set for a test that runs with only the Spectrum's ROM, which set-up can always get. */
  anyRom: boolean;
  prerequisites: undefined;
  fresh: ReturnType<Origins["reset"]>;
  /** The page and the origins in one value, for helpers. */
  world: World;
  /** Uncaught exceptions and breaches of the Content Security Policy. Any that are left here fail the test. */
  errors: string[];
}

export const test = base.extend<Fixtures, { origins: Origins }>({
  origins: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern
    async ({}, use) => {
      const origins = await startOrigins();
      await use(origins);
      origins.close();
    },
    { scope: "worker" },
  ],
  launchOptions: [
    ({ origins }, use) => use({ ...chromiumOptions(origins), executablePath: findHeadlessShell() }),
    { scope: "worker" },
  ],

  anyRom: [false, { option: true }],
  prerequisites: [
    ({ anyRom }, use) => {
      base.skip(!findHeadlessShell(), "it needs Chromium");
      if (!anyRom) needRoms();
      return use(undefined);
    },
    { auto: true },
  ],

  fresh: ({ origins }, use) => use(origins.reset()),
  site: ({ fresh }, use) => use(fresh.site),
  host: ({ fresh }, use) => use(fresh.host),
  archive: ({ fresh }, use) => use(fresh.archive),
  mirrorUrl: ({ origins }, use) => use(origins.mirrorUrl),
  world: ({ page, context, fresh, mirrorUrl }, use) => use({ page, context, mirrorUrl, ...fresh }),

  // biome-ignore lint/correctness/noEmptyPattern: as above
  errors: ({}, use) => use([]),
  context: async ({ context, errors }, use) => {
    context.on("weberror", (error) => errors.push(error.error().stack || error.error().message));
    context.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    await use(context);
    assert.deepEqual(errors, []);
  },
});
