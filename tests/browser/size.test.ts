// The budgets for what a visitor downloads, measured from the requests that Chromium really makes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_PLAY_BUDGET, firstPlay, gzipped } from "./support/first-play.ts";
import { browserTest, PHONE } from "./support/harness.ts";

const EMBED_SCRIPT_BUDGET = 5000;

test("embed.js is within its budget", () => {
  assert.ok(gzipped("embed.js") <= EMBED_SCRIPT_BUDGET, `it is ${gzipped("embed.js")} bytes gzipped`);
});

// A phone also fetches the on-screen keyboard, so it downloads the most.
browserTest("a first play is within its budget", PHONE, async (world) => {
  const { sizes, total, wasm, roms } = await firstPlay(world);
  const files = Object.keys(sizes).length;
  console.log(`A first play is ${total} bytes gzipped, in ${files} files: wasm ${wasm}, ROMs ${roms}.`);
  if (total > FIRST_PLAY_BUDGET) console.table(sizes);
  assert.ok(wasm > 0 && total <= FIRST_PLAY_BUDGET);
  const wasmRequests = world.site.requests.filter((path) => path.endsWith(".wasm"));
  assert.equal(wasmRequests.length, 1, "the preloaded wasm is the one that is used");
});
