// Programs that the visitor types or changes: drafts, edits to a running program, and Share.

import assert from "node:assert/strict";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { sharedFile } from "../support/shared.ts";
import { expect, screenShows, screenshot, test, until } from "./support/fixtures.ts";
import { openHostPage, playKeys, press } from "./support/host.ts";
import {
  button,
  COUNTER,
  changeLine,
  countTo,
  drop,
  editorText,
  enter,
  openEditor,
  openListing,
  openPanel,
  openPrompt,
  sharedLink,
  statusIs,
} from "./support/player.ts";
import { rows, showAllWork, untilStored } from "./support/work.ts";

const HELLO = '10 PRINT "OLD"\n20 PAUSE 0: GO TO 20';

async function write(page, text) {
  await openEditor(page);
  await editorText(page).press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
  await untilStored(page, (item) => item.kind === "draft" && item.text === text);
}

async function visit(page, link, shows) {
  await page.evaluate(() => sessionStorage.clear());
  await page.goto("about:blank");
  await page.goto(link);
  await screenShows(page, shows);
}

test("the editors of two tabs keep a draft each", { tag: "@slow" }, async ({ page, context, world }) => {
  const other = await context.newPage();
  await openPrompt(world);
  await write(page, '10 PRINT "FIRST"');
  await openPrompt({ ...world, page: other });
  await write(other, '10 PRINT "SECOND"');
  for (const [tab, word] of [
    [page, "FIRST"],
    [other, "SECOND"],
  ]) {
    await openPrompt({ ...world, page: tab });
    await openEditor(tab);
    await expect(editorText(tab)).toContainText(word);
  }
});

test("a draft outlasts a line changed under Variables", async ({ page, world }) => {
  await openListing(world, HELLO, "OLD");
  await write(page, `${HELLO}\n30 REM my line`);
  await button(page, "Done").click();
  await changeLine(page, '10 PRINT "NEW"');
  await button(page, "Edit").click();
  await expect(editorText(page)).toContainText("30 REM my line");
  await page.getByText("has been changed since this draft").waitFor();
});

test("a ninth draft pushes none out", { tag: "@slow" }, async ({ page, site, world }) => {
  for (let number = 1; number <= 9; number++) {
    await page.goto(`${site.url}?url=${site.put(`p${number}.bas`, `10 PRINT "P${number}"`)}`);
    await screenShows(page, `P${number}`);
    await write(page, `10 REM draft ${number}`);
  }
  await openPrompt(world);
  await showAllWork(page);
  await expect(rows(page, /Draft/)).toHaveCount(9);
  await rows(page, /Draft/).last().click();
  await expect(editorText(page)).toContainText("draft 1");
  await screenShows(page, "P1");
});

test("a changed line outlasts Restart and a reload, with a way back to the original", async ({ page, site }) => {
  await page.goto(`${site.url}?url=${site.put("a.tap", (await loadCore()).makeTape(HELLO, "a", "tap"))}`);
  await screenShows(page, "OLD");
  await changeLine(page, '10 PRINT "CHANGED"');
  await button(page, "Restart").click();
  await screenShows(page, "CHANGED");
  await page.reload();
  await screenShows(page, "CHANGED");
  await button(page, "Original").click();
  await screenShows(page, "OLD");
  await page.reload();
  await page.getByText("You changed this program").waitFor();
  await screenShows(page, "OLD");
});

test("an edit that may break the program is explained before it is made", async ({ page, world }) => {
  // The code runs only once, or Stop might land in it and show the Z80.
  await openListing(
    world,
    "# machine: ts1000\n2 REM \\{1}\\{7}\\{0}\\{201}\n10 PRINT AT 0,0;USR 16514\n20 GOTO 20",
    "7",
  );
  await openPanel(page, "Listing");
  await page.getByLabel("A line to change").fill("1 REM");
  await page.getByLabel("A line to change").press("Enter");
  await page.getByText("line 10 would still use its old address").waitFor();
  await expect(page.locator('[data-line="1"]')).toHaveCount(0);
  await button(page, "Stop").click();
  await button(page, "Continue").waitFor();
  await page.getByLabel("A line to change").press("Enter");
  await button(page, "Change it anyway").click();
  await page.locator('[data-line="1"]').waitFor();
});

test("one Share gives Pitcher with its changed line, and says what it leaves out", async ({ page, site }) => {
  await page.goto(`${site.url}?url=${site.put("pitcher.tap", sharedFile("corpus/pages/pitcher.tap"))}`);
  await screenShows(page, "Your innings");
  await changeLine(page, '80 PRINT "My very own innings"');
  await openEditor(page);
  await editorText(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("9999 REM not run");
  await expect(page.getByRole("button", { name: "Share" })).toHaveCount(1);
  await button(page, "Share").click();
  await page.getByText("starts the program with your changes").waitFor();
  await page.getByText("the changes in the editor that you have not run").waitFor();
  await screenshot(page, "share-changed");
  await visit(page, await page.getByLabel("Link", { exact: true }).inputValue(), "My very own innings");
});

test("Share gives lines typed at the prompt, or the moment if they need more", async ({ page, world }) => {
  await openPrompt(world);
  await enter(page, "10 let a=6{ENTER}20 let b=7{ENTER}30 print a*b{ENTER}");
  // The line is on the screen while it is typed too, but only the listing marks it so.
  await screenShows(page, "30>PRINT a*b");
  const lines = await sharedLink(page);
  await enter(page, "10{ENTER}let a=5{ENTER}go to 20{ENTER}");
  await screenShows(page, "35");
  const moment = await sharedLink(page);
  assert.match(`${lines} ${moment}`, /#basic=.*#state=/);
  await visit(page, lines, "42");
  await visit(page, moment, "35");
});

test("with a cartridge's BASIC in the editor, Share gives a link that works", { tag: "@slow" }, async ({
  page,
  site,
}) => {
  await page.goto(`${site.url}?url=${site.put("states.dck", sharedFile("corpus/ts2068/states-and-capitals.dck"))}`);
  await statusIs(page, "running", "waiting");
  await openEditor(page);
  assert.match(await sharedLink(page), /\?url=states\.dck$/);
});

test("the editor has the whole text that was opened", async ({ page, world }) => {
  await openListing(world, '10 PRINT "A"\nstray words from the scan\n\n20 PRINT "B"', "B");
  await openEditor(page);
  await expect(editorText(page)).toContainText("stray words from the scan");
});

test("a shared listing keeps its name", async ({ page, world }) => {
  await openPrompt(world);
  await drop(page, "Moon <Lander>.bas", Buffer.from(HELLO));
  await screenShows(page, "OLD");
  await visit(page, await sharedLink(page), "OLD");
  await expect(page).toHaveTitle("Moon <Lander> · TSPlay");
});

test("an embedded moment has its own picture, and its frame may send links", { tag: "@slow" }, async ({
  page,
  host,
  world,
}) => {
  await openListing(world, COUNTER, "COUNT 0");
  await countTo(page, 0, 1);
  await button(page, "Share").click();
  await button(page, "This moment").click();
  await page.getByText("resumes the game").waitFor();
  const snippet = await page.getByLabel("Embed code").inputValue();
  const picture = host.put("program.png", "");
  await page.goto(host.put("page.html", `<meta property="og:image" content="${picture}">${snippet}`));
  await until(() =>
    page.locator(".tsplay-embed img").evaluate(({ src, naturalWidth }) => /^data:/.test(src) && naturalWidth),
  );
  const frame = await press(playKeys(page));
  await screenShows(frame, "COUNT 1");
  assert.match(await page.locator("iframe").getAttribute("allow"), /clipboard-write.*web-share/);
  await frame.getByRole("button", { name: "More" }).click();
  await frame.getByRole("button", { name: "Share" }).click();
  await frame.getByLabel("Link", { exact: true }).waitFor();

  await openHostPage(
    world,
    `<img src="${picture}" alt="">${/<a .*/s.exec(snippet)[0].replace(/ data-poster="[^"]*"/, "")}`,
  );
  await playKeys(page).waitFor();
  await expect(page.locator(".tsplay-embed img")).toHaveCount(0);
});
