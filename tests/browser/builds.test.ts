// Which wasm build a visit uses, moving a game from one to another, and where jobs run.

import assert from "node:assert/strict";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { screenShows, test, until } from "./support/fixtures.ts";
import { activity, button, COUNTER, onPlayer, openPanel } from "./support/player.ts";
import { echoTape } from "./support/tape.ts";

const builds = (site) => site.requests.filter((path) => path.endsWith(".wasm")).length;

async function playCounter({ page, site }) {
  await page.goto(`${site.url}?url=${site.put("count.tap", (await loadCore()).makeTape(COUNTER, "count", "tap"))}`);
  await screenShows(page, "COUNT 0");
  await page.keyboard.press("8");
  await screenShows(page, "COUNT 1");
}

test("a game moves to the full build with its past, and plays on", async ({ page, site, world }) => {
  await playCounter(world);
  await until(async () => (await activity(page)).seconds > 3);
  assert.equal(builds(site), 1);
  const [before, after] = await onPlayer(page, async (player) => {
    player.pause();
    const look = () => player.core.use((emulator) => [[...emulator.saveState()], [...emulator.rewindPoints()]]);
    const before = look();
    await player.core.loadFull();
    return [before, look()];
  });
  assert.equal(builds(site), 2);
  assert.ok(before[1].length > 1);
  assert.deepEqual(after, before);
  await button(page, "Resume").click();
  await page.keyboard.press("8");
  await screenShows(page, "COUNT 2");
});

test("when the full build cannot be fetched, the game goes on and a later try works", async ({ page, site, world }) => {
  await playCounter(world);
  site.cut = /\.wasm$/;
  await openPanel(page, "Listing");
  await page.getByText("could not be fetched").waitFor();
  await page.getByRole("application").press("8");
  await screenShows(page, "COUNT 2");
  site.cut = null;
  await openPanel(page, "Tape");
  await openPanel(page, "Listing");
  await page.locator("ts-listing").getByText("INKEY$").first().waitFor();
});

test("a tape plays when its name misleads about the family", async ({ page, site, archive }) => {
  const old = (await loadCore()).makeTape('10 PRINT "OLD"', "old", "p", "ts1000");
  archive.addZip("Old (TS2068).zip", { "old.tzx": old });
  archive.addZip("New (TS1000).zip", { "new.tap": echoTape("new") });
  await page.goto(`${site.url}?zip=Old (TS2068).zip`);
  await screenShows(page, "OLD");
  await page.goto(`${site.url}?zip=New (TS1000).zip`);
  await screenShows(page, "new");
});

test("a program starts though its Worker never does", async ({ page, world }) => {
  await page.route(/app\/worker-/, () => {});
  await playCounter(world);
});

for (const [where, workers] of Object.entries({ "in a Worker": "worker-src HOST blob:", "in the page": "" })) {
  test(`the element in another origin's page runs its jobs ${where}`, async ({ page, site, host, errors }) => {
    const { origin } = new URL(site.url);
    const policy = `script-src HOST 'wasm-unsafe-eval'; ${workers}`.replaceAll("HOST", origin);
    const tape = host.put("game.tap", echoTape("game"));
    const html = `<script type="module" src="${site.url}ts-player.js"></script><ts-player src="${tape}" autoplay>`;
    await page.addInitScript(() => {
      globalThis.answers = 0;
      globalThis.Worker = class extends Worker {
        constructor(...values) {
          super(...values);
          this.addEventListener("message", ({ data }) => data && globalThis.answers++);
        }
      };
    });
    await page.goto(host.put("page.html", html, { "Content-Security-Policy": policy }));
    await screenShows(page, "game");
    assert.ok(await onPlayer(page, async (player) => (await player.saveReplay()).size));
    const answers = () => page.evaluate(() => globalThis.answers);
    // On a busy machine a Worker may start too late for its job.
    const loadAgain = () => onPlayer(page, (player) => player.load(player.src).then(() => false));
    if (workers) await until(async () => (await answers()) || loadAgain());
    else assert.equal(await answers(), 0);
    // A policy without Workers reports the one attempt at one.
    assert.equal(errors.splice(0).length, workers ? 0 : 1);
  });
}
