// A returning visitor has the links, files and storage of a release, and all of them still work.

import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { tsplay } from "../support/command.ts";
import { addCatalogue } from "./support/catalogue.ts";
import { expect, screenShows, test, until } from "./support/fixtures.ts";
import { button, chooseFile, command, onPlayer, openPanel, openPrompt } from "./support/player.ts";
import { addPrograms, fixture, GAMES, type Game, restoreStorage } from "./support/released.ts";
import { showAllWork, storedWork } from "./support/work.ts";

test.beforeEach(({ archive }) => addPrograms(archive));

const showsJust = (page: Page, text: string) =>
  expect.poll(() => onPlayer(page, (player) => player.screenText?.().trimEnd()), { intervals: [50] }).toBe(text);

async function goesOn(page: Page, { screen, keys, after }: Game) {
  await showsJust(page, screen);
  await onPlayer(page, (player, keys) => player.type(keys), keys);
  await showsJust(page, after);
}

async function openLocally(page: Page, name: string) {
  await chooseFile(page, "Open", name, fixture(`programs/${name}`));
  await screenShows(page, "TOTAL 0");
}

async function upKeyIs(page: Page, key: string) {
  await openPanel(page, "Keys");
  await expect(page.getByLabel("Up", { exact: true })).toHaveValue(key);
}

// tests/cli/released.rs is the quick test of these three.
test("each link to a moment resumes it", { tag: "@slow" }, async ({ page, site }) => {
  for (const game of Object.values(GAMES)) {
    await page.goto("about:blank");
    await page.goto(site.url + game.stateLink);
    await goesOn(page, game);
  }
});

test("each link to a game plays to its end", { tag: "@slow" }, async ({ page, site }) => {
  for (const game of Object.values(GAMES)) {
    await page.goto("about:blank");
    await page.goto(site.url + game.replayLink);
    await page.getByRole("slider", { name: "Place in the replay" }).press("End");
    await showsJust(page, game.screen);
  }
});

test("each file of a state or a replay opens", { tag: "@slow" }, async ({ page, world }) => {
  await openPrompt(world);
  const load = (player, [url, name]) =>
    fetch(url).then(async (answer) => player.load(new File([await answer.blob()], name)));
  const open = (name: string) => onPlayer(page, load, [world.site.put(name, fixture(`games/${name}`)), name]);
  for (const [name, game] of Object.entries(GAMES)) {
    assert.ok(await open(`${name}.tsreplay`), name);
    await button(page, "Take over").waitFor();
    assert.ok(await open(`${name}.tsplay`), name);
    await goesOn(page, game);
  }
});

test.describe("with its storage", () => {
  test.beforeEach(({ world }) => restoreStorage(world));

  test("each named save loads, with no archive", { tag: "@slow" }, async ({ page, archive, world }) => {
    archive.remove("Released.zip");
    await openPrompt(world);
    const load = async (name: string) => {
      // The old saves may still be moving.
      await until(async () => (await storedWork(page)).some((item) => item.name === name));
      await showAllWork(page);
      await page.getByRole("button", { name: new RegExp(`^${name}(?![-\\d])`) }).click();
    };
    // That one was played in another browser.
    for (const [name, game] of Object.entries(GAMES).filter(([name]) => name !== "disk-discarded")) {
      await load(name);
      // A file that a later game saved is still on the disk.
      const after =
        name === "disk" ? game.after.replace("tally", "twice        Code             1\ntally") : game.after;
      await goesOn(page, { ...game, after });
    }
    for (const [name, total] of Object.entries({ "local-tape": 18, "local-disk": 19 })) {
      await load(name);
      await screenShows(page, `TOTAL ${total}`);
    }
  });

  test("each program offers to continue, whether from a link or a local file", { tag: "@slow" }, async ({
    page,
    site,
    world,
  }) => {
    // The others share their program with a later game.
    const latest =
      "spectrum ts1000 ts1500 second-program cartridge ts1510 ts1510-beside capture disk-revisited basic-link";
    for (const game of latest.split(" ").map((name) => GAMES[name])) {
      await page.goto("about:blank");
      await page.goto(site.url + game.link);
      await button(page, "Continue").click();
      await showsJust(page, game.screen);
    }
    await page.goto("about:blank");
    await openPrompt(world);
    await openLocally(page, "tally.tap");
    await button(page, "Continue").click();
    await screenShows(page, "TOTAL 18");
  });

  test("a disk has what was saved beside it", async ({ page, site, world }) => {
    await page.goto(site.url + GAMES.disk.link);
    await screenShows(page, "TOTAL 0");
    await onPlayer(page, (player) => player.type("l{WAIT 0.5}c"));
    await screenShows(page, /KEPT 13\s+total .*\s+twice .*\s+tally .*\s*$/);

    await openPrompt(world);
    await openLocally(page, "club.img");
    await onPlayer(page, (player) => player.type("l"));
    await screenShows(page, "KEPT 19");
  });

  test("settings, each program's keys and a draft are kept", async ({ page, site, world }) => {
    await page.goto(site.url + GAMES.tape.link);
    await screenShows(page, "TOTAL 0");
    await upKeyIs(page, "5");
    await openPanel(page, "Settings");
    await expect(page.getByLabel("Volume")).toHaveValue("0.25");
    await expect(page.getByLabel("Stereo")).toBeChecked();
    await expect(page.getByLabel("Skip waits")).toBeChecked();

    await page.goto(site.url + GAMES["basic-link"].link);
    await screenShows(page, "IN THE LINK");
    await upKeyIs(page, "6");

    await page.goto(site.url + GAMES.listing.link);
    await screenShows(page, "TOTAL 0");
    await openPanel(page, "Listing");
    await page.getByText("# kept as a draft").waitFor();

    await openPrompt(world);
    await openLocally(page, "tally.tap");
    await upKeyIs(page, "7");
  });

  test("what SAVE recorded loads", async ({ page, world }) => {
    await openPrompt(world);
    await command(page, 'load "kept"');
    await screenShows(page, "FROM THE RECORDING");
  });

  test("a dropped ROM and a kept tape serve when neither can be fetched", async ({ page, site, archive }) => {
    for (const name of ["ts1000", "ts1500"]) site.put(`roms/${name}.rom`, null);
    archive.fail({ status: 503, retryAfter: 600 });
    await page.goto(site.url + GAMES.ts1000.link);
    await screenShows(page, "TOTAL 0");
  });

  test("the library has its list, the recent programs and the favourites", async ({ page, site, archive, world }) => {
    archive.fail({ status: 503, retryAfter: 600, only: /^\/metadata/ });
    await page.goto(`${site.url}archive.html`);
    await page.getByRole("link", { name: /^Released/ }).waitFor();
    await page.getByRole("link", { name: "capture" }).click();
    await screenShows(page, "TOTAL 9");

    const [tapes, out] = [test.info().outputPath("tapes"), test.info().outputPath("catalogue")];
    await mkdir(tapes);
    await writeFile(`${tapes}/tally.tap`, fixture("programs/tally.tap"));
    assert.equal((await tsplay(["catalogue", tapes, "--out", out, "--effort", "0"])).status, 0);
    addCatalogue(world, out);
    await page.goto(`${site.url}archive.html`);
    await page.getByRole("region", { name: "Favourites" }).getByText("tally", { exact: true }).first().waitFor();
  });
});
