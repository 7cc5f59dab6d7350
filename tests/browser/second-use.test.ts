// What must hold when the visitor looks away, turns the phone, or has a great deal.

import assert from "node:assert/strict";
import { sharedFile } from "../support/shared.ts";
import { expect, PHONE, screenShows, screenshot, test } from "./support/fixtures.ts";
import {
  activity,
  button,
  drop,
  isStored,
  openListing,
  openPanel,
  openPrompt,
  paste,
  runFor,
} from "./support/player.ts";
import { echoTape } from "./support/tape.ts";

const CALLER = '10 POKE 40000,201: PRINT "GOING"\n20 RANDOMIZE USR 40000: GO TO 20';

async function showCode(world) {
  await openListing(world, CALLER, "GOING");
  await openPanel(world.page, "Listing");
  await button(world.page, "Z80").click();
}

test("a stop in machine code and its breakpoints outlast a look at another panel", { tag: "@slow" }, async ({
  page,
  world,
}) => {
  await showCode(world);
  await page.getByText("Breakpoints", { exact: true }).click();
  await page.getByLabel("Address, range or port").fill("40000");
  await button(page, "Add").click();
  await button(page, "Continue").waitFor();
  const { seconds } = await activity(page);
  await openPanel(page, "Keys");
  await page.getByText("The debugger is holding the machine").waitFor();
  await openPanel(page, "Listing");
  await expect(page.locator("ts-code [aria-current=true][aria-pressed=true]")).toContainText("9C40");
  assert.equal((await activity(page)).seconds, seconds);

  await button(page, "Close the panel").click();
  await button(page, "Play on without it").click();
  await runFor(page, 0.2);
});

test("what is typed in the memory editor holds while the machine runs", async ({ page, world }) => {
  await showCode(world);
  await page.getByText("Memory", { exact: true }).click();
  const row = page.locator(".bytes input").first();
  await row.fill("AA 55");
  await runFor(page, 0.5);
  await expect(row).toHaveValue("AA 55");
  await row.press("Enter");
  await row.blur();
  await expect(row).toHaveValue(/^AA 55 \w\w /);
});

test.extend(PHONE)("the Type field keeps its text and its focus in any room", async ({ page, world }) => {
  await openListing(world, '10 INPUT "Number?";n: PRINT "GOT ";n', "Number?");
  await page.getByRole("button", { name: /^Type/ }).tap();
  await page.keyboard.type("25");
  for (const [width, height] of [
    [750, 340],
    [390, 400],
    [390, 664],
  ]) {
    await page.setViewportSize({ width, height });
    await runFor(page, 0.2);
    await expect(page.getByLabel("Text to type")).toBeFocused();
    await expect(page.getByLabel("Text to type")).toBeInViewport({ ratio: 1 });
    await screenshot(page, `type-${width}-${height}`);
  }
  await button(page, "Send").tap();
  await screenShows(page, "GOT 25");
});

test("one press skips all of a long wait, with the Listing panel open", async ({ page, world }) => {
  await openListing(world, sharedFile("faults/long-wait.bas").toString(), "Summing");
  await openPanel(page, "Listing");
  await button(page, "Restart").click();
  await button(page, "Skip the wait").click();
  // Left to itself it takes over a minute, so only a skip ends it with no second offer.
  await expect
    .poll(async () => ((await button(page, "Skip the wait").count()) ? "offered again" : (await activity(page)).status))
    .not.toBe("running");
  await screenShows(page, "72180100");
});

test("a short pasted listing with a title, a fence or a comment runs", async ({ page, world }) => {
  await openPrompt(world);
  for (const [word, before, after] of [
    ["TITLED", "My game\n", ""],
    ["FENCED", "```\n", "\n```"],
    ["NOTED", "# by me\n", ""],
  ]) {
    await paste(world, `${before}10 PRINT "${word}"\n20 PRINT 6*7${after}`);
    await screenShows(page, RegExp(`^${word}\\s+42`));
  }
});

test("each program of a club's zip has a name of its own, and a place in Recently played", async ({
  page,
  site,
  archive,
}) => {
  const [zip, names] = ["Club Tape (1985)(CATS)(TS2068).zip", ["alpha", "beta", "gamma", "delta"]];
  archive.addZip(zip, Object.fromEntries(names.map((name) => [`${name}.tap`, echoTape(name)])));
  for (const name of names) {
    await page.goto(`${site.url}?${new URLSearchParams({ zip, file: `${name}.tap` })}`);
    await expect(page).toHaveTitle(`${name} (Club Tape) · TSPlay`);
    await isStored(page, "recent", `${name} (Club Tape)`);
  }
  await page.getByRole("link", { name: "TSPlay home" }).click();
  await expect(page.locator("ts-recent a")).toHaveText(names.toReversed().map((name) => `${name} (Club Tape)`));
});

test("About draws a page of a tape of 13,000 programs, and finds the last", { tag: "@slow" }, async ({
  page,
  world,
}) => {
  await openPrompt(world);
  await drop(
    page,
    "many.tap",
    Buffer.concat(Array.from({ length: 13_000 }, (_, place) => echoTape(`says${place}`, `p${place}`))),
  );
  await screenShows(page, "says0");
  await openPanel(page, "About");
  await expect(page.locator("ts-long-list .item")).toHaveCount(200);
  await page.getByLabel("Find in this list").fill("p12999");
  await page.locator("ts-long-list .item").click();
  await screenShows(page, "says12999");
});
