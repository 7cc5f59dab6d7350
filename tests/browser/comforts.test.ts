// Settings and offers that change what is seen or heard.

import assert from "node:assert/strict";
import { screenShows, test, until } from "./support/fixtures.ts";
import {
  button,
  command,
  downloaded,
  drop,
  listenToOutput,
  makeTape,
  onPlayer,
  openListing,
  openPanel,
  openPrompt,
  runFor,
  statusIs,
} from "./support/player.ts";

const TONE = '10 OUT 245,0: OUT 246,200: OUT 245,7: OUT 246,62: OUT 245,8: OUT 246,15: PRINT "ON"\n20 GO TO 20';

/** The red, green and blue of one of the core's pixels. */
const pixel = (page, x, y) =>
  onPlayer(
    page,
    ({ core }, at) => core.use((emulator) => [...emulator.frame().data.slice(at, at + 3)]),
    4 * (y * 640 + x),
  );

test("the volume reaches the output", async ({ page, world }) => {
  const output = await listenToOutput(page);
  await openListing(world, TONE, "ON");
  await openPanel(page, "Settings");
  await page.getByLabel("Volume").fill("1");
  const full = await until(async () => {
    const peak = await output.loudest();
    return peak > 0.08 && peak;
  });
  await page.getByLabel("Volume").fill("0.25");
  await until(async () => {
    const peak = await output.loudest();
    return peak > 0 && peak < full / 2;
  });
});

test("stereo puts the first voice on the left", async ({ page, world }) => {
  await page.addInitScript(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      const samples = message?.samples ?? [];
      const peak = (side) => Math.max(...samples.filter((_, place) => place % 2 === side));
      if (samples.length > 1000) globalThis.balance = peak(0) / peak(1);
      return post.call(this, message, ...rest);
    };
  });
  await openListing(world, TONE, "ON");
  await openPanel(page, "Settings");
  await until(() => page.evaluate(() => globalThis.balance === 1));
  await page.getByLabel("Stereo").check();
  await until(() => page.evaluate(() => globalThis.balance > 2));
});

test("silence is not sent to the audio thread, and a short sound after it is heard", async ({ page, world }) => {
  const output = await listenToOutput(page);
  await page.addInitScript(() => {
    const post = MessagePort.prototype.postMessage;
    globalThis.chunks = 0;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      if (message?.samples) globalThis.chunks++;
      return post.call(this, message, ...rest);
    };
  });
  const chunks = () => page.evaluate(() => globalThis.chunks);
  await openListing(world, '10 PRINT "QUIET"\n20 PAUSE 0: BEEP .02,12: GO TO 20', "QUIET");
  await page.getByRole("application").click();
  await until(chunks);
  for (const _ of [1, 2]) {
    await until(async () => {
      const before = await chunks();
      await runFor(page, 0.5);
      return (await chunks()) === before;
    });
    await output.loudest();
    await page.keyboard.press("a");
    await until(async () => (await output.loudest()) > 0.02);
  }
});

test("reduced motion stops FLASH", { tag: "@slow" }, async ({ page, world }) => {
  const coloursSeen = async () => {
    const seen = new Set();
    for (let look = 0; look < 12; look++) {
      await runFor(page, 0.1);
      seen.add(String(await pixel(page, 64, 24)));
    }
    return seen.size;
  };
  const listing = '10 PRINT FLASH 1;" blink": PAUSE 0';
  await openListing(world, listing, "blink");
  await until(async () => (await coloursSeen()) === 2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openListing(world, listing, "blink");
  await runFor(page, 0.1);
  assert.equal(await coloursSeen(), 1);
});

test("bare code is explained, and runs when asked", async ({ page, world }) => {
  // LD A,2; OUT (FEh),A; JR to itself.
  const listing = '10 FOR a=40000 TO 40005: READ b: POKE a,b: NEXT a: DATA 62,2,211,254,24,254: SAVE "mc"CODE 40000,6';
  await openListing(world, listing, "Start tape");
  await onPlayer(page, (player) => player.type("a"));
  await statusIs(page, "finished");
  await openPanel(page, "Tape");
  const wav = await downloaded(page, "WAV");
  await drop(page, wav.name, wav.bytes);
  await button(page, "Run the code at 40000").click();
  await until(async () => String(await pixel(page, 0, 0)) === "204,0,0");
});

test("a TS1000's SAVE downloads as a .p that loads back", { tag: "@slow" }, async ({ page, world }) => {
  await openPrompt(world, "?machine=ts1000");
  await command(page, '10 print "kept"');
  await command(page, 'save "k"');
  await openPanel(page, "Tape");
  const file = await downloaded(page, "P");
  assert.match(file.name, /\.p$/);
  await openPrompt(world);
  await drop(page, file.name, file.bytes);
  await screenShows(page, /^KEPT/);
});

test("a change to the Spectrum ROM is announced", async ({ page, world }) => {
  await openPrompt(world);
  await drop(page, "a.tap", await makeTape(page, '10 IF PEEK 23635<>203 THEN RANDOMIZE USR 0\n20 PRINT "alive"', "a"));
  await screenShows(page, "alive");
  await page.getByText("so the Spectrum ROM is in use").first().waitFor();
});
