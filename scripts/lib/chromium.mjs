import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { findOnPath } from "./project.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"];
const INSTALLED = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The same engine without the browser's own windows, which costs the tests about two fifths less CPU. */
export const findHeadlessShell = () => process.env.CHROMIUM || findOnPath("chromium-headless-shell") || findChromium();

/** The whole browser: `CHROMIUM`, one on PATH, one in its usual place, or Playwright's own. */
export function findChromium() {
  return (
    process.env.CHROMIUM ||
    NAMES.map(findOnPath).find(Boolean) ||
    [...INSTALLED, chromium.executablePath()].find(existsSync)
  );
}
