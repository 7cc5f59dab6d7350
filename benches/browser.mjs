// The built site in Chromium, with the browser tests' stand-in for the archive.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { runnerImport } from "vite";
import { Failure, root } from "../scripts/lib/project.mjs";
import { median, row } from "./measure.mjs";
import { installProbe } from "./probe.mjs";
import { listingOf } from "./programs.mjs";

const BOOT_MS = 1800;
const FRAME_MS = 1000 / 60;
const STARTS = 9;
const THROTTLE = 4;
const PLAY_MS = 60_000;
const SETTLE_MS = 3000;
const REST_MS = 5000;
const REST_SPELLS = 5;

/** Three tones, and machine code that steps every attribute and copies the keyboard to the border: A makes it yellow. */
const BUSY_GAME = `
10 CLEAR 32767: FOR n=1 TO 7: READ register,value: SOUND register,value: NEXT n
20 DATA 0,209,2,166,4,140,7,56,8,12,9,12,10,12
30 FOR n=0 TO 16: READ byte: POKE 32768+n,byte: NEXT n: PRINT "PLAYING": RANDOMIZE USR 32768
40 REM LD HL,5800h; XOR A; IN A,(FEh); OUT (FEh),A; INC (HL); INC HL; LD A,H; CP 5Bh; JR NZ,-12; JR -17
50 DATA 33,0,88,175,219,254,211,254,52,35,124,254,91,32,244,24,239`;

export const { module: support } = await runnerImport(join(root, "benches/chromium.ts"));
const { PHONE, until, withoutChromium, withoutShared } = support;

const milliseconds = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
const spread = (values, unit) => {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((n) =>
    (n / unit).toFixed(2),
  );
  return `${middle} (${least} to ${most})`;
};

export async function inChromium(name, work, start = support.startBrowser) {
  if (withoutChromium) return row(name, `skipped: ${withoutChromium}`);
  const chromium = await start();
  try {
    await work(chromium);
  } finally {
    await chromium.close();
  }
}

/** Milliseconds from the tape's last byte to the title. The second half of the tape is held back for `delay`. */
async function timeToTitle({ page, site, archive }, delay) {
  const { query } = support.addPelmanism(archive);
  await page.addInitScript(installProbe);
  await page.addInitScript('globalThis.wantedTitle = "PELMANISM"');
  if (delay) archive.fail({ body: "stall", only: /\.tap$/i, times: 1 });
  const asked = page.waitForResponse((response) => response.ok() && /view_archive.*\.tap$/i.test(response.url()));
  await page.goto(site.url + query, { waitUntil: "commit" });
  await asked;
  await sleep(delay);
  archive.release();
  // Asking the page any sooner would take time from it.
  await sleep(BOOT_MS / 2);
  const painted = await until(() => page.evaluate(() => probe.titleAt));
  const arrival = () =>
    performance.getEntriesByType("resource").findLast(({ name }) => /\.tap$/i.test(name)).responseEnd;
  return painted - (await page.evaluate(arrival));
}

export async function start() {
  const name = "Tape to Pelmanism's title";
  if (withoutShared) return row(name, `skipped: ${withoutShared}`);
  await inChromium(name, async ({ visit }) => {
    const cases = [
      { words: "tape at once", delay: 0, times: [] },
      { words: "tape 1 s late", delay: 1000, times: [] },
    ];
    for (let round = 0; round < STARTS; round++) {
      for (const { delay, times } of cases) times.push(await visit({}, (world) => timeToTitle(world, delay)));
    }
    for (const { words, times } of cases) {
      row(`${name}, ${words}`, milliseconds(median(times)), "real boot 1.8 s", spread(times, BOOT_MS), "0.25");
    }
  });
}

export async function size() {
  const name = "A first play on a phone, gzipped";
  await inChromium(name, async ({ visit }) => {
    const { total, wasm, roms } = await visit(PHONE, support.firstPlay);
    row(name, kilobytes(total), "", "", `${support.FIRST_PLAY_BUDGET / 1000} kB`);
    for (const [part, bytes] of Object.entries({ wasm, ROMs: roms, "The rest": total - wasm - roms })) {
      row(`  ${part}`, kilobytes(bytes));
    }
  });
}

/** Leaves the game running, with its sound unlocked by a key. `page` may be Playwright's or Puppeteer's. */
async function startGame(page, site) {
  await page.goto(`${site.url}?url=${site.put("game.bas", BUSY_GAME)}`);
  await until(() => page.evaluate(() => document.querySelector("ts-player").screenText?.().includes("PLAYING")));
  await page.keyboard.press("a");
  await until(() => page.evaluate(() => probe.audio?.consumed));
}

/** Plays for a minute, pressing a key about twice a second. Gives what the probe saw in that time. */
async function playThrottled({ page, context, site }) {
  await page.addInitScript(installProbe);
  await startGame(page, site);
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await sleep(SETTLE_MS);
  const takeReading = () => ({
    frames: probe.frames.splice(0),
    keyDelays: probe.keyDelays.splice(0),
    audio: probe.audio,
    seconds: document.querySelector("ts-player").core.use((emulator) => emulator.view().seconds),
    now: performance.now(),
  });
  const before = await page.evaluate(takeReading);
  let presses = 0;
  for (const end = performance.now() + PLAY_MS; performance.now() < end; presses++) {
    await page.keyboard.press("a", { delay: 150 });
    // The keys must not keep step with the display.
    await sleep(350 + ((presses * 7) % 17));
  }
  const after = await page.evaluate(takeReading);
  if (after.audio.consumed === before.audio.consumed) throw new Failure("no sound was played");
  if (after.keyDelays.length === 0) throw new Failure("the program answered no key");
  const speed = ((after.seconds - before.seconds) * 1000) / (after.now - before.now);
  return { ...after, presses, speed, underruns: after.audio.underruns - before.audio.underruns };
}

export async function throttled() {
  const name = `A minute on a phone, CPU throttled ${THROTTLE}x`;
  await inChromium(name, async ({ visit }) => {
    const { frames, keyDelays, presses, speed, underruns } = await visit(PHONE, playThrottled);
    const scripts = frames.map(({ script }) => script);
    const late = frames.slice(1).filter(({ at }, place) => at - frames[place].at > 1.5 * FRAME_MS);
    row(name, `${(100 * speed).toFixed(1)}% speed`);
    row("  Script time for a frame", milliseconds(median(scripts)), `worst ${milliseconds(Math.max(...scripts))}`);
    row("  Late frames", `${late.length} of ${frames.length}`);
    row("  Audio underruns", String(underruns), "", "", "0");
    const answered = `${keyDelays.length} of ${presses} keys`;
    row("  Key to picture, in frames", milliseconds(median(keyDelays)), answered, spread(keyDelays, FRAME_MS), "2");
  });
}

const BUSY_BASIC = `10 DIM a(200): PRINT "PLAYING"
20 FOR i=1 TO 200: LET a(i)=RND: GO SUB 100: NEXT i: GO TO 20
100 PLOT i,a(i)*100: RETURN
${Array.from({ length: 400 }, (_, line) => `${200 + line} PRINT AT 1,2;"A line that never runs"`).join("\n")}`;

async function playDebugged({ page, context, site }) {
  await page.goto(`${site.url}?url=${site.put("game.bas", BUSY_BASIC)}`);
  await support.screenShows(page, "PLAYING");
  await support.openPanel(page, "Listing");
  await support.button(page, "Breakpoint at line 200").click();
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await sleep(SETTLE_MS);
  const clocks = () =>
    support.onPlayer(page, ({ core }) => [1000 * core.use((emulator) => emulator.view().seconds), performance.now()]);
  const before = await clocks();
  await sleep(PLAY_MS / 4);
  const after = await clocks();
  await support.button(page, "Stop").click();
  await support.button(page, "Continue").waitFor();
  const backs = await support.onPlayer(page, ({ core }) => {
    const debug = (command) => core.use((emulator) => emulator.debug(command));
    return Array.from({ length: 101 }, () => {
      const start = performance.now();
      debug({ back: "statement" });
      while (debug({ look: { unfolded: [] } }).state.search === "searching");
      return performance.now() - start;
    });
  });
  return { speed: (after[0] - before[0]) / (after[1] - before[1]), backs };
}

export async function debugging() {
  const name = `The debugger on a phone, throttled ${THROTTLE}x`;
  await inChromium(name, async ({ visit }) => {
    const { speed, backs } = await visit(PHONE, playDebugged);
    row(name, `${(100 * speed).toFixed(1)}% speed`, "", "", "100%");
    row("  A step back", milliseconds(median(backs)), `worst ${milliseconds(Math.max(...backs))}`, "", "50 ms");
  });
}

const PROOFREADINGS = 11;

/** The slips of OCR, in one line out of ten. */
function damaged(listing) {
  const slips = [
    ["THEN", "THFN"],
    ["GO TO", "G0 TO"],
    ["a<", "o<"],
    ["AT 1", "AT l"],
    [": ", ":\n"],
  ];
  const damage = (line, place) => (place % 10 ? line : line.replace(...slips[(place / 10) % slips.length]));
  return listing.split("\n").map(damage).join("\n");
}

/** From the end of the pause after a key until the first findings are laid out. Throttling spares a Worker, so there is none. */
async function timeProofreading(world, text) {
  const { page, context } = world;
  await page.addInitScript(() => delete globalThis.Worker);
  await support.openPrompt(world);
  await support.openEditor(page);
  await support.editorText(page).click();
  await support.paste(world, text);
  await support.onPlayer(page, (player) => player.pause());
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await sleep(SETTLE_MS);
  const timeOne = async ({ editing, shadowRoot }) => {
    const drawer = shadowRoot.querySelector("ts-drawer");
    editing.proofreading.proof = undefined;
    await drawer.updateComplete;
    await new Promise((resolve) => setTimeout(resolve, 200));
    const start = performance.now();
    await editing.proofread();
    await drawer.updateComplete;
    drawer.getBoundingClientRect();
    return { time: performance.now() - start, count: editing.proofreading.proof.findings.length };
  };
  const runs = [];
  while (runs.length < PROOFREADINGS) runs.push(await page.locator("ts-editor").evaluate(timeOne));
  return { times: runs.map(({ time }) => time), count: runs[0].count };
}

export async function editor() {
  const name = `Proofreading 40 kB in the editor, throttled ${THROTTLE}x`;
  // With fewer numbers it fits in the machine. Its variable is given a value, and its last jump a line.
  const clean = listingOf(40_000).replaceAll("2; INK 3", "a; INK a").replace(/.*/, "1 INPUT a").replace(/\d+$/, "1");
  await inChromium(name, async ({ visit }) => {
    row(name, "");
    for (const [words, text] of Object.entries({ Clean: clean, Damaged: damaged(clean) })) {
      const { times, count } = await visit(PHONE, (world) => timeProofreading(world, text));
      const worst = `worst ${milliseconds(Math.max(...times))}`;
      row(`  ${words}, ${count} findings`, milliseconds(median(times)), worst, "", "100 ms");
    }
  });
}

/** Playwright keeps every page visible, so that no tab of its own can be hidden. Puppeteer does not. */
const startPuppeteer = () =>
  support.launchWith(({ executablePath, args }) =>
    puppeteer.launch({ executablePath, args: [...args, "--no-sandbox"] }),
  );

export async function idle() {
  const name = "CPU of all Chromium's processes";
  const measure = async ({ browser, origins }) => {
    const [page, system] = [await browser.newPage(), await browser.target().createCDPSession()];
    const cpuTimes = async () => (await system.send("SystemInfo.getProcessInfo")).processInfo;
    const watch = async () => {
      const scriptBefore = (await page.metrics()).ScriptDuration;
      const before = new Map((await cpuTimes()).map(({ id, cpuTime }) => [id, cpuTime]));
      await sleep(REST_MS);
      const used = (await cpuTimes()).reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0);
      return { share: (100_000 * used) / REST_MS, script: (await page.metrics()).ScriptDuration - scriptBefore };
    };
    const report = async (state, target = "") => {
      await sleep(SETTLE_MS);
      // Chromium has a burst of work of its own in its first minute, whatever the page.
      const spells = [];
      while (spells.length < REST_SPELLS) spells.push(await watch());
      const shares = spells.map(({ share }) => share);
      const script = milliseconds(1000 * spells.reduce((sum, spell) => sum + spell.script, 0));
      const range = `${Math.min(...shares).toFixed(1)} to ${Math.max(...shares).toFixed(1)}%`;
      row(`  ${state}`, `${median(shares).toFixed(1)}%`, `script ${script}`, range, target);
    };

    row(`${name}, of one core`, "");
    await page.evaluateOnNewDocument(installProbe);
    await startGame(page, origins.reset().site);
    await report("Playing");
    await page.$eval("ts-player", (player) => player.pause());
    await report("Paused", "as a blank page");
    await page.$eval("ts-player", (player) => (player.paused = false));
    await (await browser.newPage()).bringToFront();
    await until(() => page.evaluate(() => document.hidden));
    await report("Hidden", "as a blank page");
    await page.goto("about:blank");
    await report("A blank page");
  };
  await inChromium(name, measure, startPuppeteer);
}
