// Named saves, rewind, links to a moment, and storage that is full or denied.

import assert from "node:assert/strict";
import { screenShows, test, until } from "./support/fixtures.ts";
import {
  activity,
  button,
  COUNTER,
  chooseFile,
  countTo,
  downloaded,
  openListing,
  openPanel,
  openPrompt,
  runFor,
  statusIs,
} from "./support/player.ts";

test("a named save outlives the page, and exports and imports as a file", async ({ page, world }) => {
  await openListing(world, COUNTER, "COUNT 0");
  const address = page.url();
  await countTo(page, 0, 2);
  await openPanel(page, "Saves");
  await page.getByLabel("Name of the save").fill("<i>two</i>");
  await button(page, "Save").click();
  const file = await downloaded(page, "Export <i>two</i>");
  assert.equal((await downloaded(page, "Export as SZX")).bytes.toString("latin1", 0, 4), "ZXST");

  await openPrompt(world);
  await openPanel(page, "Saves");
  await page.locator("ts-work summary").click();
  await page.getByRole("button", { name: /^<i>two/ }).click();
  await screenShows(page, "COUNT 2");
  assert.equal(new URL(page.url()).searchParams.get("url"), new URL(address).searchParams.get("url"));
  await countTo(page, 2, 3);
  await openPanel(page, "Saves");
  await chooseFile(page, "Import…", "cut.tsplay", file.bytes.subarray(0, 100));
  await statusIs(page, "failed");
  await screenShows(page, "COUNT 3");
  await chooseFile(page, "Import…", file.name, file.bytes);
  await screenShows(page, "COUNT 2");
});

test("with storage full, the page says so, offers a download, and keeps the earlier save", async ({
  page,
  context,
  site,
  world,
}) => {
  // A real quota, with room for a few saves. It fails the transaction, and not the call.
  const client = await context.newCDPSession(page);
  await client.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 450_000 });
  await openListing(world, COUNTER, "COUNT 0");
  await openPanel(page, "Saves");
  await page.getByLabel("Name of the save").fill("early");
  await button(page, "Save").click();
  await button(page, "Export early").waitFor();
  let count = 0;
  await until(async () => {
    await page.getByLabel("Name of the save").fill(`later ${++count}`);
    await button(page, "Save").click();
    return page.getByText("storage is full or switched off").count();
  });
  assert.match((await downloaded(page, "Download it")).name, /\.tsplay$/);
  await button(page, "Export early").waitFor();
  await button(page, "Not saved").waitFor();
});

test("with storage denied, it plays and says that the game is not kept", async ({ page, world }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(globalThis, name, { get });
  });
  await openListing(world, COUNTER, "COUNT 0");
  await button(page, "Mute").click();
  await countTo(page, 0, 1);
  await page.getByText("storage is full or switched off").waitFor();
});

test("rewind goes back by the filmstrip or a held key, and Cancel loses nothing", async ({ page, world }) => {
  await openListing(world, COUNTER, "COUNT 0");
  await runFor(page, 1.2);
  await countTo(page, 0, 2);
  await button(page, "Rewind").click();
  await page.getByLabel("Moment").press("Home");
  await button(page, "Cancel").click();
  await countTo(page, 2, 3);

  await button(page, "Rewind").click();
  await page.getByLabel("Moment").press("Home");
  await button(page, "Play from here").click();
  await screenShows(page, "COUNT 0");
  await button(page, "Undo").click();
  await screenShows(page, "COUNT 3");
  await button(page, "Restart").click();
  await screenShows(page, "COUNT 0");
  await runFor(page, 0.6);
  await countTo(page, 0, 1);
  await runFor(page, 1);

  await button(page, "Pause").click();
  const { seconds } = await activity(page);
  await page.keyboard.down("PageUp");
  await page.getByText(/Rewinding: [1-9]/).waitFor();
  await page.keyboard.up("PageUp");
  await until(async () => (await activity(page)).seconds < seconds - 0.9);
});

test("a link to this moment resumes it, also after Continue, even if its listing has changed", async ({
  page,
  site,
  world,
}) => {
  await openListing(world, COUNTER, "COUNT 0");
  await countTo(page, 0, 1);
  await page.reload();
  await button(page, "Continue").click();
  await screenShows(page, "COUNT 1");
  await countTo(page, 1, 2);
  await button(page, "Share").click();
  await button(page, "This moment").click();
  await page.getByText("resumes the game").waitFor();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await screenShows(page, "COUNT 2");

  site.put("program.bas", '10 PRINT "REPLACED"');
  await page.reload();
  await screenShows(page, /READY|COUNT/);
});

test("Shuffle gives a program that never randomises another deal", async ({ page, world }) => {
  await openListing(world, '10 PRINT "DEAL ";RND;" END"', "END");
  const deal = async () => /DEAL (.*) END/.exec(await screenShows(page, "END"))[1];
  const first = await deal();
  await openPanel(page, "About");
  await button(page, "Shuffle").click();
  assert.notEqual(await deal(), first);
});
