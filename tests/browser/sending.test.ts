// Sending to a real machine: what comes out of the socket, and who can load it.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadCore, openFile } from "../../scripts/lib/node-core.mjs";
import { exec, launch } from "../support/programs.ts";
import { romFile } from "../support/shared.ts";
import { assertAccessible, expect, PHONE, screenShows, screenshot, test, until } from "./support/fixtures.ts";
import { isRunning, linkTo, openHostPage, playKeys, press } from "./support/host.ts";
import { recordOutput } from "./support/line-in.ts";
import { button, changeLine, drop, enter, onPlayer, openListing, openPanel, openPrompt } from "./support/player.ts";
import { echoTape } from "./support/tape.ts";
import { untilStored } from "./support/work.ts";

const SLOW = { tag: "@slow" };
const onPhone = test.extend(PHONE);

const status = (where) => where.locator("ts-sending").getByRole("status");
const tapOf = async (listing: string, name: string) => Buffer.from((await loadCore()).makeTape(listing, name, "tap"));

async function openSending(where) {
  await openPanel(where, "Tape");
  await button(where, "Send to a real machine…").click();
}

function setHidden(page, isHidden: boolean) {
  return page.evaluate((hidden) => {
    const values = { hidden, visibilityState: hidden ? "hidden" : "visible" };
    for (const [name, value] of Object.entries(values))
      Object.defineProperty(document, name, { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, isHidden);
}

/** The screen of our own emulator, once it has decoded a recording and run it. */
async function screenOf(wav: Buffer, options = {}) {
  const emulator = openFile(await loadCore(), wav, options);
  emulator.runSeconds(3);
  return emulator.screenText();
}

/** What a program prints on the printer of Fuse's TS2068, which hears the WAV as pulses. */
async function printoutInFuse(folder: string, ending: string) {
  for (const half of [0, 1]) writeFileSync(join(folder, `tc2068-${half}.rom`), romFile(`ts2068-${half}.rom`));
  const options = "--machine ts2068 --no-sound --speed 1000000 --auto-load --printer --zxprinter --textfile paper.txt";
  const env = { ...process.env, HOME: folder, XDG_CONFIG_HOME: folder, SDL_VIDEODRIVER: "dummy" };
  const fuse = launch("fuse-sdl", [...options.split(" "), "sent.wav"], { cwd: folder, env });
  const paper = () => (existsSync(join(folder, "paper.txt")) ? readFileSync(join(folder, "paper.txt"), "utf8") : "");
  try {
    await until(
      () => paper().includes(ending),
      () => `Fuse to print. It said: ${fuse.printed}`,
    );
    return paper();
  } finally {
    fuse.kill("SIGKILL");
  }
}

test("a changed listing leaves the socket whole, and Fuse, audio2tape and our decoder load it", async ({
  page,
  world,
}, info) => {
  const listing = '# autostart: 10\n10 PRINT "OLD"\n20 LPRINT "SUM ";6*7: LPRINT "END"\n30 BEEP 1,0: GO TO 30';
  await openListing(world, listing, "OLD");
  // The first LPRINT opens this.
  await page.getByRole("tab", { name: "Printer", selected: true }).waitFor();
  await changeLine(page, '10 PRINT "NEW"');
  await onPlayer(page, ({ ui }) => ui.settings.choose({ volume: 0.1, speed: 2, stereo: true }));
  await openSending(page);
  await expect(page.locator("ts-sending kbd")).toHaveText(["J", "SYMBL SHIFT+P", "SYMBL SHIFT+P", "ENTER"]);
  await assertAccessible(page);
  const line = await recordOutput(world, 44_100);
  await button(page, "Send").dblclick();
  await page.getByText(/0:0[3-8] left/).waitFor();
  assert.equal(await onPlayer(page, ({ ui }) => ui.speaker.sampleRate), 0, "the game is silent");
  await screenshot(page, "sending");
  await button(page, "Close the panel").click();
  await page.evaluate(() => {
    for (const end = performance.now() + 3000; performance.now() < end; );
  });
  await page.getByText("It has all been sent.").waitFor();
  await until(async () => (await line.state()) === "closed");

  const { samples, isMono, wav } = await line.take();
  assert.ok(isMono);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)));
  assert.ok(peak > 0.9 && peak < 1, `the peak is ${peak}`);
  // The ROM's header has a pilot of 8,063 pulses of 2,168 clocks, which run on over several joins of the sound.
  const edges = samples.flatMap((sample, at) => (sample > 0 !== samples[at - 1] > 0 ? [at] : []));
  const pilot = (2168 * 44_100) / 3_500_000;
  assert.equal(
    edges.slice(1).findIndex((edge, index) => Math.abs(edge - edges[index] - pilot) > 1),
    8063,
  );

  assert.match(await screenOf(wav), /^NEW/m);
  const folder = info.outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "sent.wav"), wav);
  assert.match(await printoutInFuse(folder, "END"), /SUM 42/);
  exec("audio2tape", ["-r", "sent.wav", "heard.tap"], { cwd: folder });
  assert.match(exec("listbasic", ["heard.tap"], { cwd: folder }), /10 +PRINT "NEW"\s+20 +LPRINT "SUM ";6\*7/);
});

onPhone("a TS1000's SAVE is sent, though the player is muted, and loads back", SLOW, async ({ page, world }) => {
  await openPrompt(world, "?machine=ts1000&memory=2");
  await enter(page, '10 PRINT "SUM ";6*7{ENTER}SAVE "SUM"{ENTER}');
  await untilStored(page, ({ kind }) => kind === "tape");
  await onPlayer(page, (player) => (player.muted = true));
  await openSending(page);
  await page.getByLabel("What to send").selectOption({ index: 1 });
  await expect(page.locator("ts-sending code")).toHaveText(['LOAD ""', "RUN"]);
  const line = await recordOutput(world);
  await button(page, "Send").tap();
  await expect(status(page)).toHaveText("It has all been sent.");
  assert.match(await screenOf((await line.take()).wav), /SUM 42/);
});

test(
  "the sound stops between parts, and goes on to the next program only when asked",
  SLOW,
  async ({ page, site, world }) => {
    const quiz = await tapOf('10 INPUT "Ready? ";a$: LOAD "" CODE', "quiz");
    // A header for one byte of code at 40000, and that byte.
    const code = Buffer.from("13000003" + "61202020202020202020" + "0100409c00801f" + "0300ff07f8", "hex");
    await page.goto(`${site.url}?url=${site.put("two.tap", Buffer.concat([quiz, code, echoTape("LAST", "last")]))}`);
    await screenShows(page, "Ready?");
    await openSending(page);
    await expect(page.getByLabel("Part").locator("option")).toHaveText(['1 of 2: Program "quiz"', '2 of 2: Code "a"']);
    const first = await recordOutput(world);
    await button(page, "Send part 1").click();
    await expect(status(page)).toContainText("Part 1 has been sent");
    await until(async () => (await first.state()) === "closed");
    await screenshot(page, "sending-between-parts");
    const second = await recordOutput(world);
    await button(page, "Send part 2").click();
    await button(page, "Send again").waitFor();
    const emulator = openFile(await loadCore(), (await second.take()).wav);
    emulator.runSeconds(1);
    assert.equal(emulator.view().status, "finished");
    await screenshot(page, "sending-done");
    await button(page, 'Go on to Program "last"').dblclick();
    await button(page, "Send").waitFor();
    await expect(status(page)).not.toContainText("Sending");
  },
);

test("Stop, resuming the game and opening another program each end the sound and the wake lock", async ({
  page,
  world,
}) => {
  await page.addInitScript(() => {
    globalThis.locks = 0;
    navigator.wakeLock.request = async () => ++globalThis.locks && { release: async () => globalThis.locks-- };
  });
  await openListing(world, '10 PRINT "GAME"', "GAME");
  await openSending(page);
  const ways = [
    () => button(page, "Stop").click(),
    () => button(page, "Paused").click(),
    () => drop(page, "other.tap", echoTape("OTHER")),
  ];
  for (const end of ways) {
    const line = await recordOutput(world);
    await page.getByRole("button", { name: /^Send( again)?$/ }).click();
    await until(async () => (await line.state()) === "running" && (await page.evaluate(() => globalThis.locks)) === 1);
    // The browser takes the lock from a hidden page, which must ask for another.
    await setHidden(page, true);
    await setHidden(page, false);
    await until(async () => (await page.evaluate(() => globalThis.locks)) === 2);
    await end();
    await until(async () => (await line.state()) === "closed" && (await page.evaluate(() => globalThis.locks)) === 0);
    await expect(page.getByText("It has all been sent.")).toHaveCount(0);
  }
  await screenShows(page, "OTHER");
  await button(page, "Send to a real machine…").waitFor();
});

test("a program of more than a minute is sent whole from a hidden tab", SLOW, async ({ page, world }) => {
  const filler = Array.from({ length: 110 }, (_, line) => `${line + 1} REM ${"x".repeat(94)}\n`).join("");
  await openListing(world, `${filler}200 PRINT "THE END"`, "THE END");
  await openSending(page);
  await expect(page.locator("ts-sending small")).toHaveText(/^1:[12]\d$/);
  const line = await recordOutput(world, 32_000);
  await button(page, "Send").click();
  await setHidden(page, true);
  await page.getByText("It has all been sent.").waitFor({ timeout: 0 });
  assert.match(await screenOf((await line.take()).wav), /THE END/);
});

onPhone("a sound that the browser interrupts is not taken for sent", async ({ page, world }) => {
  await openListing(world, '10 PRINT "GAME"', "GAME");
  await openSending(page);
  const line = await recordOutput(world);
  await button(page, "Send").tap();
  await until(async () => (await line.state()) === "running");
  await page.getByLabel("What to send").scrollIntoViewIfNeeded();
  await expect(button(page, "Stop")).toBeInViewport();
  await screenshot(page, "sending-phone");
  await assertAccessible(page);
  await page.evaluate(() => globalThis.lineIn.context.suspend());
  await expect(status(page)).toContainText("The browser interrupted the sound.");
});

test("lines that are typed while the steps are showing are sent, and a snapshot says why it is not", async ({
  page,
  world,
}) => {
  await openPrompt(world);
  await openSending(page);
  await page.getByText("There is no program in memory to send.").waitFor();
  await enter(page, '10 PRINT "TYPED"{ENTER}');
  await expect(page.getByLabel("What to send")).toContainText("The BASIC in memory");

  await drop(page, "game.szx", openFile(await loadCore(), echoTape("FROZEN")).exportSzx());
  await screenShows(page, "FROZEN");
  await button(page, "Send to a real machine…").click();
  await page.getByText("A snapshot is a whole machine in mid-run, so it cannot be sent as a tape.").waitFor();
  await expect(button(page, "Send")).toHaveCount(0);
  await button(page, "Back").dblclick();
  await expect(page.locator("ts-sending")).toHaveCount(0);
});

test.extend({ viewport: { width: 1400, height: 1300 } })(
  "an embed stops sending when another player of its page is chosen",
  async ({ page, archive, world }) => {
    await openHostPage(world, `<p>${linkTo(archive, "one")}</p><p>${linkTo(archive, "two")}</p>`);
    const one = await press(playKeys(page).first());
    await screenShows(one, "one");
    await openSending(one);
    await button(one, "Send").click();
    await expect(status(one)).toContainText("Sending");
    const two = await press(playKeys(page).last());
    await expect(status(one)).toContainText("The sending was stopped");
    await screenShows(two, "two");
    await button(one, "Send again").click();
    await until(async () => !(await isRunning(two)));
    await expect(status(one)).toContainText("Sending");
  },
);
