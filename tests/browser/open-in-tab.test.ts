// "Open in a tab", from a frame on another site's page.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import type { Frame, Page } from "@playwright/test";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { diskOf } from "./support/disk.ts";
import { expect, PHONE, screenShows, test, until, type World } from "./support/fixtures.ts";
import {
  activity,
  button,
  drop,
  editorText,
  enter,
  onPlayer,
  openPanel,
  sharedLink,
  statusIs,
} from "./support/player.ts";
import { echoTape } from "./support/tape.ts";

const SLOW = { tag: "@slow" };
const BROKEN = '10 PRINT "fine"\n20 PRNT 1';

async function embed({ page, site, host }: World, query: string, headers = {}, attributes = "") {
  const html = `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:0">
<iframe src="${site.url}embed.html${query}" style="width:min(100%,640px);height:524px;border:0" ${attributes}></iframe>`;
  await page.goto(host.put("page.html", html, headers));
  const frame = await until(() => page.frames()[1]);
  await tabLink(frame).waitFor();
  return frame;
}

const tabLink = (frame: Frame) => frame.getByRole("link", { name: "Open in a tab" });

function zipQuery({ archive }: World) {
  archive.addZip("Game (1984).zip", { "game.tap": echoTape("game"), "game.txt": "Press any key." });
  return "?zip=Game+%281984%29.zip&file=game.tap";
}

/** Loads as the frame's `load` message does. */
const loadBytes = (frame: Frame, bytes: Uint8Array | string, name = "game.tap") =>
  onPlayer(
    frame,
    (player, [text, name]) =>
      player.load(new Blob([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))]), { name }),
    [Buffer.from(bytes).toString("base64"), name],
  );

async function play(where: Frame | Page, keys: string) {
  await screenShows(where, "game");
  await onPlayer(where, (player, keys) => player.type(`{WAIT 0.2}${keys}`), keys);
  await screenShows(where, keys);
}

async function opened({ context }: World, press: () => Promise<unknown>) {
  const [tab] = await Promise.all([context.waitForEvent("page"), press()]);
  await tab.locator("ts-player:defined").waitFor();
  return tab;
}

test("a linked game goes to one tab from a host that cuts off openers, and keeps its link", async ({ world }) => {
  const query = zipQuery(world);
  const frame = await embed(world, `${query}&autoplay=1&poster=a.png`, { "Cross-Origin-Opener-Policy": "same-origin" });
  await play(frame, "mid");
  const tab = await opened(world, () => tabLink(frame).dblclick());
  await screenShows(tab, /game\s+mid/);
  assert.equal(tab.url(), world.site.url + query);
  assert.equal(await onPlayer(frame, (player) => player.paused), true);
  const identity = (player) => player.ui.loader.program.identity;
  assert.equal(await onPlayer(tab, identity), await onPlayer(frame, identity));
  await openPanel(tab, "About");
  await tab.getByText("Press any key.").waitFor();
  assert.equal(world.context.pages().length, 2);
});

test("a middle click carries a game from bytes, which outlasts a reload", async ({ world }) => {
  const frame = await embed(world, "?autoplay=0");
  await loadBytes(frame, echoTape("game"));
  await play(frame, "mid");
  const tab = await opened(world, () => tabLink(frame).click({ button: "middle" }));
  await tab.bringToFront();
  await screenShows(tab, /game\s+mid/);
  assert.equal(tab.url(), world.site.url);
  await tab.reload();
  await screenShows(tab, /game\s+mid/);
});

test("a listing that did not compile opens in the tab's editor", async ({ world }) => {
  const frame = await embed(world, "?autoplay=0");
  await loadBytes(frame, BROKEN, "Mine");
  const tab = await opened(world, () => tabLink(frame).click());
  await expect(editorText(tab)).toContainText("20 PRNT 1");
});

test(
  "a linked listing that did not compile is edited in the tab, and a reload keeps the edit",
  SLOW,
  async ({ world }) => {
    const frame = await embed(world, `?url=${world.site.put("broken.bas", BROKEN)}`);
    await statusIs(frame, "failed");
    const tab = await opened(world, () => tabLink(frame).click());
    await expect(editorText(tab)).toContainText("20 PRNT 1");
    await editorText(tab).press("ControlOrMeta+End");
    for (const _ of "PRNT 1") await tab.keyboard.press("Backspace");
    await tab.keyboard.type("PRINT 6*7");
    await tab.reload();
    await expect(editorText(tab)).toContainText("PRINT 6*7");
    await button(tab, "Run").click();
    await screenShows(tab, "42");
  },
);

test("every way of following the link carries the game as it is then", SLOW, async ({ world }) => {
  const frame = await embed(world, zipQuery(world));
  const link = tabLink(frame);
  // A browser's own menu cannot be driven, and opens the address that the link has when it appears.
  const fromMenu = (event: string) => async () => {
    await link.dispatchEvent(event);
    const address = await link.getAttribute("href");
    await (await world.context.newPage()).goto(address);
  };
  const ways = {
    aa: () => link.click({ modifiers: ["ControlOrMeta"] }),
    bb: () => link.press("Enter"),
    cc: fromMenu("contextmenu"),
    dd: fromMenu("pointerdown"),
  };
  for (const [keys, press] of Object.entries(ways)) {
    await onPlayer(frame, (player) => player.play());
    await play(frame, keys);
    const tab = await opened(world, press);
    await screenShows(tab, keys);
    assert.equal(await onPlayer(frame, (player) => player.paused), true);
    await tab.close();
  }
});

test("in the tab, Share and Continue know the program", SLOW, async ({ world }) => {
  const query = zipQuery(world);
  const frame = await embed(world, query);
  await play(frame, "mid");
  const tab = await opened(world, () => tabLink(frame).click());
  await play(tab, "more");
  assert.ok((await sharedLink(tab)).startsWith(`${world.site.url}?zip=Game`));
  const moment = await sharedLink(tab, "This moment");
  await tab.reload();
  await screenShows(tab, /^mid\s*$/m);
  await button(tab, "Continue").click();
  await screenShows(tab, "midmore");
  await tab.goto(world.site.url);
  await tab.goto(world.site.url + query);
  await button(tab, "Continue").waitFor();
  await world.page.goto(moment);
  await screenShows(world.page, "midmore");
});

test("another file in the tab leaves the handed game to Back", SLOW, async ({ world }) => {
  const frame = await embed(world, "?autoplay=0");
  await loadBytes(frame, echoTape("game"));
  await play(frame, "mid");
  const tab = await opened(world, () => tabLink(frame).click());
  await screenShows(tab, "mid");
  await drop(tab, "other.tap", echoTape("other"));
  await screenShows(tab, "other");
  await tab.reload();
  await screenShows(tab, "Timex");
  await tab.goBack();
  await screenShows(tab, /game\s+mid/);
});

test("before Play, during a load and after a failure, the tab opens what was asked for", SLOW, async ({ world }) => {
  const { page, site } = world;
  const query = zipQuery(world);
  const frame = await embed(world, `${query}&autoplay=0&poster=a.png`);
  const follow = async (shows: string) => {
    const tab = await opened(world, () => tabLink(frame).click());
    await screenShows(tab, shows);
    assert.doesNotMatch(tab.url(), /autoplay|poster/);
    await tab.close();
  };
  await follow("game");
  await onPlayer(frame, (player) => player.play());
  await screenShows(frame, "game");

  await page.route("**/slow.tap", () => {});
  await onPlayer(frame, (player, url) => void player.load(url), site.put("slow.tap", echoTape("slow")));
  await follow("slow");

  await onPlayer(frame, (player, url) => player.load(url), site.put("late.tap", null));
  await statusIs(frame, "failed");
  site.put("late.tap", echoTape("late"));
  await follow("late");
});

test("an edited program goes with its changes, and its saved files are said to stay", SLOW, async ({ world }) => {
  const frame = await embed(world, "?autoplay=0");
  await loadBytes(frame, '10 PRINT "first"', "Mine");
  await screenShows(frame, "0 OK");
  await enter(frame, '10 PRINT "second"{ENTER}SAVE "mine"{ENTER}{WAIT 1} ');
  await frame.getByText("Saved to tape").waitFor();
  const tab = await opened(world, () => tabLink(frame).click());
  await frame.getByText("The files that you saved to tape do not go with the game.").waitFor();
  await enter(tab, "CLS: RUN{ENTER}");
  await screenShows(tab, "second");
  assert.ok((await activity(tab)).edit);
});

test("a TS1000 game is carried from its own small build", SLOW, async ({ world }) => {
  const listing = '10 PRINT "KEY"\n20 IF INKEY$="" THEN GOTO 20\n30 PRINT "PRESSED"';
  const url = world.site.put("old.p", (await loadCore()).makeTape(listing, "old", "p", "ts1000"));
  const frame = await embed(world, `?url=${url}`);
  await screenShows(frame, "KEY");
  await onPlayer(frame, (player) => player.type("A"));
  await screenShows(frame, "PRESSED");
  await screenShows(await opened(world, () => tabLink(frame).click()), "PRESSED");
});

for (const isLinked of [true, false]) {
  test(`a game on a ${isLinked ? "linked" : "local"} disk is carried`, SLOW, async ({ world }) => {
    const disk = diskOf([echoTape("game")]);
    const frame = await embed(world, isLinked ? `?url=${world.site.put("disk.img", disk)}` : "?autoplay=0");
    if (!isLinked) await loadBytes(frame, disk, "disk.img");
    await play(frame, "mid");
    const tab = await opened(world, () => tabLink(frame).click());
    await screenShows(tab, /game\s+mid/);
    assert.ok((await activity(tab)).drive.isImage);
  });
}

/** The echo program, and then that many blocks of 50 kB. */
function longTape(blocks: number) {
  const data = randomBytes(50_000);
  const block = Buffer.from([0, 0, 255, ...data, data.reduce((sum, byte) => sum ^ byte, 255)]);
  block.writeUInt16LE(block.length - 2);
  return Buffer.concat([echoTape("game"), ...Array(blocks).fill(block)]);
}

test("a large game is carried, and one that no address can hold is offered as a file", SLOW, async ({ world }) => {
  const frame = await embed(world, "?autoplay=0");
  await loadBytes(frame, longTape(13));
  await play(frame, "mid");
  const tab = await opened(world, () => tabLink(frame).click());
  await screenShows(tab, /game\s+mid/);

  await loadBytes(frame, longTape(16));
  await onPlayer(frame, (player) => player.play());
  await play(frame, "big");
  await tabLink(frame).click();
  await frame.getByText("This game is too large to go to a tab.").waitFor();
  const saving = world.page.waitForEvent("download");
  await button(frame, "Download this game").click();
  const chooser = tab.waitForEvent("filechooser");
  await tab.locator(".open:visible").first().click();
  await (await chooser).setFiles(await (await saving).path());
  await screenShows(tab, /game\s+big/);
  assert.equal(world.context.pages().length, 2);
});

test("a tab that is given no game says why", SLOW, async ({ world }) => {
  const frame = await embed(world, "?autoplay=0");
  await loadBytes(frame, randomBytes(800_000), "noise");
  const tab = await opened(world, () => tabLink(frame).click());
  await tab.getByText("could not be carried here").waitFor();
  await tab.goto(`${world.site.url}#game=*`);
  await tab.getByText("The game in this address is damaged.").waitFor();
});

test.extend(PHONE)("a frame that may open no tab offers the game as a file", SLOW, async ({ world }) => {
  const frame = await embed(world, zipQuery(world), {}, 'sandbox="allow-scripts allow-same-origin allow-downloads"');
  await play(frame, "mid");
  await tabLink(frame).tap();
  await frame.getByText("If none has opened").waitFor();
  const saving = world.page.waitForEvent("download");
  await button(frame, "Download this game").tap();
  assert.match((await saving).suggestedFilename(), /\.tsplay$/);
  assert.equal(world.context.pages().length, 1);
});
