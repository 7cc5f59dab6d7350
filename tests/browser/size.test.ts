// The budgets for what a visitor downloads, measured from the requests that Chromium really makes.

import assert from "node:assert/strict";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { FIRST_PLAY_BUDGET, firstPlay, gzipped } from "./support/first-play.ts";
import { PHONE, test, until } from "./support/fixtures.ts";

const EMBED_SCRIPT_BUDGET = 5000;

test("embed.js is within its budget", () => {
  assert.ok(gzipped("embed.js") <= EMBED_SCRIPT_BUDGET, `it is ${gzipped("embed.js")} bytes gzipped`);
});

const ECHO = '10 PRINT "GAME"\n20 IF INKEY$="" THEN GOTO 20\n30 PRINT INKEY$';

// A phone also fetches the on-screen keyboard, so it downloads the most.
const onPhone = test.extend(PHONE);

async function measure(world, what: string, link?: string) {
  const { sizes, total, wasm, roms } = await firstPlay(world, link);
  console.log(
    `A first play of ${what} is ${total} bytes gzipped: wasm ${wasm}, ROMs ${roms}, the rest ${total - wasm - roms}.`,
  );
  const fetched = (ending) => world.site.requests.filter((path) => path.endsWith(ending)).sort();
  assert.equal(fetched(".wasm").length, 1, "the wasm that was fetched early is the one that is used");
  return { total, roms: fetched(".rom"), sizes: JSON.stringify(sizes, null, 2) };
}

onPhone("a first play of a 2068 tape is within its budget", async ({ world }) => {
  const { total, roms, sizes } = await measure(world, "a 2068 tape");
  assert.ok(total <= FIRST_PLAY_BUDGET, sizes);
  assert.deepEqual(roms, ["roms/ts2068-0.rom", "roms/ts2068-1.rom"]);
});

onPhone("a first play of a TS1000 tape is within its budget", async ({ world, archive }) => {
  archive.addZip("Old.zip", { "game.p": (await loadCore()).makeTape(ECHO, "game", "p", "ts1000") });
  const { total, roms, sizes } = await measure(world, "a TS1000 tape", "?zip=Old.zip&file=game.p");
  assert.ok(total <= FIRST_PLAY_BUDGET, sizes);
  assert.deepEqual(roms, ["roms/ts1000.rom"]);
});

onPhone("a listing opens straight in the full build", async ({ world }) => {
  await measure(world, "a listing", `#basic=${(await loadCore()).packText(ECHO)}`);
});

test("the wasm is asked for while the player's script is still on its way", async ({ page, site }) => {
  site.hold(/app\/ts-player/);
  await page.goto(`${site.url}?url=tapes/Pairs.tap`, { waitUntil: "commit" });
  await until(() => site.requests.some((path) => path.endsWith(".wasm")));
});
