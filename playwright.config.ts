// Every TypeScript test. They run against dist/ as it stands, or against the folder that TSPLAY_SITE names.

import { defineConfig } from "@playwright/test";
import { PATIENCE_MS, WINDOW } from "./tests/browser/support/browser.ts";

export default defineConfig({
  outputDir: "build/test-results",
  fullyParallel: true,
  // A test spends part of its time waiting for the emulated machine.
  workers: "150%",
  forbidOnly: Boolean(process.env.CI),
  reporter: [["list"], ["./tests/support/skip-reporter.ts"]],
  timeout: 5 * PATIENCE_MS,
  expect: { timeout: PATIENCE_MS },
  use: { ...WINDOW, actionTimeout: PATIENCE_MS, navigationTimeout: PATIENCE_MS, screenshot: "only-on-failure" },
  projects: [
    // The tests of one file share a folder.
    { name: "unit", testDir: "tests/unit", fullyParallel: false },
    { name: "browser", testDir: "tests/browser", grepInvert: /@slow/ },
    { name: "slow-browser", testDir: "tests/browser", grep: /@slow/ },
    // One at a time, since they install packages and compile.
    { name: "slow", testDir: "tests/slow", workers: 1, timeout: 3600_000 },
  ],
});
