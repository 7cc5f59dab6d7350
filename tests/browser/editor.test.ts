// The Listing panel and the editor.

import assert from "node:assert/strict";
import { sharedFile } from "../support/shared.ts";
import { assertAccessible, PHONE, screenShows, screenshot, test, until } from "./support/fixtures.ts";
import {
  activity,
  button,
  downloaded,
  drop,
  openListing,
  openPanel,
  openPrompt,
  paste,
  runFor,
  sharedLink,
} from "./support/player.ts";
import { showAllWork, storedWork } from "./support/work.ts";

const GRAPHICS = String.raw`10 POKE USR "a",255: LET n=0: LET w$="word"
20 PRINT "READY \a\'.";"<b>"
30 LET n=n+1: GO TO 30`;

const text = (page) => page.getByRole("textbox", { name: "BASIC listing" });
const rows = (page) => page.locator(".cm-line").allTextContents();

async function edit(page) {
  await openPanel(page, "Listing");
  await button(page, "Edit").click();
  await text(page).click();
}

test("the panel draws graphics, and follows the line and the variables", async ({ page, world }) => {
  const scripts = [];
  page.on("request", (request) => scripts.push(request.url()));
  await openListing(world, GRAPHICS, "READY");
  await openPanel(page, "Listing");
  await page.locator('.current[data-line="30"]').waitFor();
  const line = page.locator('[data-line="20"]');
  assert.equal(await line.textContent(), GRAPHICS.split("\n")[1]);
  assert.match(await line.locator("path").first().getAttribute("d"), /^(M\d 0h1v1h-1z){8}M/);
  const values = () => page.locator("ts-listing dd input").evaluateAll((all) => all.map(({ value }) => value));
  const [count, word] = await until(async () => (await values()).length === 2 && values());
  assert.match(word, /^"?word"?$/);
  await until(async () => Number((await values())[0]) > Number(count));
  await assertAccessible(page);
  await screenshot(page, "listing");

  const before = scripts.length;
  await button(page, "Edit").click();
  await text(page).waitFor();
  assert.ok(scripts.length > before, "the editor is fetched only on Edit");
  assert.deepEqual(await rows(page), GRAPHICS.split("\n"));
});

test("typing is highlighted, completed and checked, and Ctrl+Enter runs it", async ({ page, world }) => {
  await openPrompt(world);
  await edit(page);
  await page.getByText("Type or paste a listing").waitFor();
  await page.keyboard.type("10 pri");
  await page.getByRole("option", { name: "PRINT" }).waitFor();
  await until(
    async () =>
      (await page.getByRole("option").count()) === 1 &&
      !(await page.locator(".cm-tooltip-autocomplete-disabled").count()),
  );
  await page.keyboard.press("Tab");
  assert.deepEqual(await rows(page), ["10 PRINT"]);
  await page.keyboard.type(' "hello');
  await page.getByRole("button", { name: /^Error in BASIC line 10, column 10\. .*closing quote/ }).waitFor();
  assert.match(await page.locator(".cm-lintRange-error").first().textContent(), /^"/);
  assert.equal(await page.locator(".cm-line .keyword").textContent(), "PRINT");
  await assertAccessible(page);
  await screenshot(page, "editor-error");

  await page.keyboard.type('"\n40 print nothing');
  await page.keyboard.press("Control+Enter");
  await screenShows(page, /hello[\s\S]*2 Variable not found, 40:1/);
  await text(page).click({ position: { x: 20, y: 15 } });
  await page.locator("ts-listing").getByRole("button", { name: "2 Variable not found, 40:1" }).click();
  await until(async () => (await page.locator(".cm-activeLine").textContent()) === "40 print nothing");
});

test("a report in the status opens the listing at its line", async ({ page, world }) => {
  const filler = Array.from({ length: 200 }, (_, index) => `${index + 1} REM`).join("\n");
  await openListing(world, `${filler}\n400 PRINT nothing`, "Variable not found");
  await page.getByRole("button", { name: /line 400/ }).click();
  const top = (await until(() => page.locator('.sought[data-line="400"]').boundingBox())).y;
  assert.ok(top > 0 && top < page.viewportSize().height);
});

test("a draft survives a reload, before and after it is run, and can be discarded", async ({ page, world }) => {
  await openListing(world, '10 PRINT "FIRST"', "FIRST");
  await edit(page);
  await page.keyboard.press("Control+End");
  await page.keyboard.type('\n# my note\n20 print "SECOND"');
  const draft = await rows(page);
  const reload = async (shows) => {
    await page.reload();
    await screenShows(page, shows);
    await openPanel(page, "Listing");
    await text(page).waitFor();
    assert.deepEqual(await rows(page), draft);
  };
  await reload("FIRST");
  await button(page, "Run").click();
  await until(async () => (await storedWork(page)).some(({ programs }) => programs?.length === 2));
  await reload("SECOND");
  await button(page, "Discard draft").click();
  assert.deepEqual(await rows(page), draft);
  await button(page, "Done").click();
  await showAllWork(page);
  await page.getByRole("button", { name: /^Discarded draft/ }).waitFor();
});

test("the second half of a double click on Edit does not bring the editor back after Done", async ({ page, world }) => {
  await openListing(world, '10 PRINT "FIRST"', "FIRST");
  await openPanel(page, "Listing");
  await button(page, "Edit").waitFor();
  // Each look for a draft begins by asking this.
  await page.evaluate(() => {
    globalThis.asked = [];
    indexedDB.databases = () => new Promise((resolve) => asked.push(resolve));
  });
  const answerOne = async () => {
    const hasAnswered = await page.evaluate(() => asked.length > 0 && !asked.shift()([]));
    await runFor(page, 0.5);
    return hasAnswered;
  };
  await button(page, "Edit").dblclick();
  await until(() => answerOne().then(() => text(page).count()));
  await button(page, "Done").click();
  await until(async () => !(await answerOne()));
  assert.equal(await text(page).count(), 0);
});

test("with storage denied the editor still works, and says so", async ({ page, world }) => {
  await page.addInitScript(() => {
    Object.defineProperty(globalThis, "indexedDB", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await openPrompt(world);
  await edit(page);
  await page.keyboard.type("10 print 6*7");
  await page.getByText("your draft is not saved").waitFor();
  assert.equal((await downloaded(page, "Download it")).bytes.toString(), "10 print 6*7");
  await button(page, "Done").click();
  await button(page, "Edit").click();
  await button(page, "Run").click();
  await screenShows(page, "42");
});

test("a listing becomes a tape for its machine, and a link", async ({ page, world }) => {
  await openPrompt(world);
  await edit(page);
  await page.keyboard.type("10 slow\n20 print 2**3*111");
  const tape = await downloaded(page, "Download");
  assert.match(tape.name, /\.p$/);
  await button(page, "Run").click();
  await screenShows(page, "888");
  const link = await sharedLink(page);
  assert.match(link, /#basic=[\w-]+&title=My\+program$/);
  await text(page).waitFor();

  await drop(page, tape.name, tape.bytes);
  await screenShows(page, "888");
  await page.goto("about:blank");
  await page.goto(link);
  await screenShows(page, "888");
});

test.extend(PHONE)("on a phone, machine code is folded away and a change can be run", async ({ page, site }) => {
  await page.goto(`${site.url}?url=tapes/cups.bas`);
  await screenShows(page, "YOUR BET");
  await openPanel(page, "Listing");
  await button(page, "Show the machine code").waitFor();
  await screenshot(page, "listing-phone");
  await button(page, "Edit").tap();
  await page.locator(".cm-line .folded").waitFor();
  await screenshot(page, "editor-phone");
  await text(page).press("ControlOrMeta+A");
  await page.keyboard.insertText('10 PRINT "CHANGED"');
  await button(page, "Run").tap();
  await screenShows(page, "CHANGED");
});

const PAGES = [
  ["pelmanism.page.md", "PRESS ANY KEY"],
  ["pelmanism.published.bas", "PRESS ANY KEY"],
  ["pitcher.page.txt", "comes into bat"],
  ["pitcher.published.bas", "comes into bat"],
  ["banners.published.bas", null],
];

test("the archive's pages run when pasted into the site", { tag: "@slow" }, async ({ page, world }) => {
  for (const [name, shows] of PAGES) {
    await page.goto("about:blank");
    await openPrompt(world);
    await paste(world, sharedFile(`corpus/pages/${name}`).toString());
    if (shows) await screenShows(page, shows);
    else {
      await until(async () => (await activity(page))?.editor === "input");
      await page.keyboard.type("a\n");
      await until(async () => (await activity(page)).printed > 0);
    }
  }
});
