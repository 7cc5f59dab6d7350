// All of the visitor's work in one place, and taking it to another browser.

import assert from "node:assert/strict";
import { assertAccessible, expect, PHONE, screenShows, screenshot, test } from "./support/fixtures.ts";
import { HOSTILE } from "./support/host.ts";
import {
  button,
  COUNTER,
  chooseFile,
  countTo,
  downloaded,
  openListing,
  openPanel,
  openPrompt,
} from "./support/player.ts";
import { rows, showAllWork, storedWork, untilStored } from "./support/work.ts";

async function save(page, name) {
  await openPanel(page, "Saves");
  await page.getByLabel("Name of the save").fill(name);
  await button(page, "Save").click();
  await untilStored(page, (item) => item.name === name);
}

async function exportAll(page) {
  if (await page.getByRole("tablist").count()) await button(page, "Close the panel").click();
  await button(page, "Your work").click();
  const { bytes } = await downloaded(page, "Export all");
  await button(page, "Close").click();
  return bytes;
}

async function importInto(page, bytes, says) {
  if (await page.getByRole("tablist").count()) await button(page, "Close the panel").click();
  await button(page, "Your work").click();
  await chooseFile(page, "Import…", "any name", bytes);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(says);
  await button(page, "Close").click();
}

test("importing merges, and replaces neither an older stage of a game nor a newer one", async ({
  page,
  browser,
  world,
}) => {
  await openListing(world, COUNTER, "COUNT 0");
  await countTo(page, 0, 1);
  await save(page, HOSTILE);
  const early = await exportAll(page);
  await countTo(page, 1, 2);
  const late = await exportAll(page);

  const other = await browser.newPage();
  await openListing({ ...world, page: other }, COUNTER, "COUNT 0");
  await save(other, "here first");
  await importInto(other, late.subarray(0, -9), "cut short");
  await importInto(other, Buffer.concat([late.subarray(0, 40), Buffer.from("spoilt"), late.subarray(46)]), "corrupt");
  assert.equal((await storedWork(other)).length, 1);
  await importInto(other, late, "Added 2 things");
  await importInto(other, early, "Added 1 thing to your work. It had the other 1 thing already.");
  await importInto(other, early, "Added 0 things");

  // Each holds its program, which the site no longer has.
  world.site.put("program.bas", null);
  await openPrompt({ ...world, page: other });
  for (const [name, count] of [
    [/2 keys/, 2],
    [/1 key,/, 1],
    [/here first/, 0],
    [/injected/, 1],
  ]) {
    await showAllWork(other);
    await rows(other, name).click();
    await screenShows(other, `COUNT ${count}`);
  }
  await expect(other.locator("#injected")).toHaveCount(0);
  await other.context().close();
});

test.extend(PHONE)(
  "on a phone it is listed by program with pictures, and a deletion can be undone",
  async ({ page, site, world }) => {
    await page.goto(`${site.url}?url=tapes/Pairs.tap`);
    await screenShows(page, /\w/);
    await save(page, "before the deal");
    await openListing(world, COUNTER, "COUNT 0");
    await save(page, "at nought");
    await showAllWork(page);
    const isDrawn = (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] === 255;
    await expect
      .poll(() =>
        rows(page, /before the deal/)
          .last()
          .locator("canvas")
          .evaluate(isDrawn),
      )
      .toBe(true);
    await assertAccessible(page);
    await screenshot(page, "your-work-phone");

    await button(page, "Delete before the deal").dblclick();
    await untilStored(page, Boolean, 1);
    await button(page, "Undo").click();
    await untilStored(page, Boolean, 2);
    await page.getByRole("dialog").locator(".item", { hasText: "before the deal" }).click();
    await expect(page).toHaveTitle(/^Pairs/);
  },
);

test.extend(PHONE)("a game that is opened from far down the home page comes into sight", async ({ page, world }) => {
  await openPrompt(world);
  await save(page, "kept");
  await rows(page, /kept/).evaluate((row) => row.scrollIntoView());
  await rows(page, /kept/).tap();
  await expect(page.getByRole("application")).toBeInViewport({ ratio: 0.9 });
});
