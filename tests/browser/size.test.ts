// The budgets for what a visitor downloads, measured from the requests that Chromium really makes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { filesIn, root } from "../../scripts/lib/project.mjs";
import { browserTest, PHONE, screenShows } from "./support/harness.ts";
import { echoTape } from "./support/tape.ts";

const FIRST_PLAY_BUDGET = 220_000;
const EMBED_SCRIPT_BUDGET = 5000;

const dist = join(root, "dist");
const gzipped = (path) => gzipSync(readFileSync(join(dist, path)), { level: 9 }).length;

test("embed.js is within its budget", () => {
  assert.ok(gzipped("embed.js") <= EMBED_SCRIPT_BUDGET, `it is ${gzipped("embed.js")} bytes gzipped`);
});

// A phone also fetches the on-screen keyboard, so it downloads the most.
browserTest("a first play is within its budget", PHONE, async ({ page, site, archive }) => {
  archive.addZip("Game.zip", { "game.tap": echoTape("game") });
  await page.goto(`${site.url}?zip=Game.zip&file=game.tap`);
  await screenShows(page, "game");
  await page.keyboard.press("a");
  await screenShows(page, /^a/m);
  await page.waitForLoadState("networkidle");

  const asked = site.requests.map((path) => path || "index.html");
  const files = filesIn(dist).filter((path) => asked.includes(path));
  const sum = (pattern) => files.filter((path) => pattern.test(path)).reduce((total, path) => total + gzipped(path), 0);
  const [total, wasm, roms] = [sum(/./), sum(/\.wasm$/), sum(/\.rom$/)];
  console.log(`A first play is ${total} bytes gzipped, in ${files.length} files: wasm ${wasm}, ROMs ${roms}.`);
  if (total > FIRST_PLAY_BUDGET) console.table(Object.fromEntries(files.map((path) => [path, gzipped(path)])));
  assert.ok(wasm > 0 && total <= FIRST_PLAY_BUDGET);
  assert.equal(asked.filter((path) => path.endsWith(".wasm")).length, 1, "the preloaded wasm is the one that is used");
});
