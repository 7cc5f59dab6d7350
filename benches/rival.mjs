// The site beside JSSpeccy 3, on an emulated phone: from a link to a title, and the CPU time of a minute's play.

import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { findChromium } from "../scripts/lib/chromium.mjs";
import { Failure, root } from "../scripts/lib/project.mjs";
import { support } from "./browser.mjs";
import { inScratch, tapeMaker } from "./collection.mjs";
import { buildJsspeccy, jsspeccyPage } from "./jsspeccy.mjs";
import { median, ratio, row } from "./measure.mjs";
import { BUSY_BASIC, EVERY_CELL } from "./programs.mjs";
import { startSlowHost } from "./slow-host.mjs";

const { PHONE, sharedFile, until, withoutChromium, withoutShared } = support;

const TAPES = ["el-stompo.tap", "kamikaze.tzx"];
const ROUNDS = 3;
const THROTTLE = 4;
/** GitHub Pages lets a browser keep each file for this long. */
const MAX_AGE_SECONDS = 600;
/** How long a first visit lasts after its title has shown. */
const STAY_MS = 8000;
const SETTLE_MS = 5000;
const SPELL_MS = 20_000;
const SPELLS = 3;

/** Serves both sites, and gives `work` a way to add a tape and a way to open a browser with a new profile. */
async function withBothSites(work) {
  const host = await startSlowHost();
  host.putFolder("ours", join(root, "dist"));
  host.putFolder("theirs", buildJsspeccy());
  const addTape = (name, bytes, theirMachine) => {
    host.put(name, bytes);
    host.put(`theirs/${name}.html`, jsspeccyPage(host.url + name, theirMachine, PHONE.viewport.width));
    const unnamed = `${host.url}ours/?url=${host.url}${name}`;
    return { ours: `${unnamed}&machine=spectrum`, theirs: `${host.url}theirs/${name}.html`, unnamed };
  };
  const args = [host.trustFlag, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost", "--no-proxy-server"];
  await inScratch((folder) => {
    const openBrowser = () =>
      chromium.launchPersistentContext(mkdtempSync(join(folder, "profile-")), {
        ...PHONE,
        executablePath: findChromium(),
        args,
      });
    return work({ host, addTape, openBrowser });
  }).finally(host.close);
}

/** Some of the points of Fuse's picture of a title that are not black, each with its red, green and blue as bits. */
function pointsOfTitle(tape) {
  const { data } = PNG.sync.read(sharedFile(`corpus/spectrum/${tape.replace(/\.\w+$/, ".fuse.png")}`));
  const points = Array.from({ length: 320 * 240 }, (_, place) => [
    place,
    (data[4 * place] >> 7) | ((data[4 * place + 1] >> 7) << 1) | ((data[4 * place + 2] >> 7) << 2),
  ]).filter(([, colour]) => colour !== 0);
  return points.filter((_, count) => count % Math.ceil(points.length / 200) === 0);
}

/** Runs in the page. Notes when a picture that has most of these points is first drawn, in either emulator. */
function watchForTitle(points) {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  globalThis.titleShown = new Promise((resolve) => {
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
      putImageData.call(this, image, ...place);
      const { data, width } = image;
      const matches = points.filter(([place, colour]) => {
        const at = 4 * place * (width / 320);
        return colour === ((data[at] >> 7) | ((data[at + 1] >> 7) << 1) | ((data[at + 2] >> 7) << 2));
      });
      if (matches.length > 0.8 * points.length) requestAnimationFrame(() => resolve(performance.now()));
    };
  });
}

/** Follows a link in a new tab, over a new connection. Gives the milliseconds until the title shows. */
async function follow(host, browser, link, points, stayMs = 0) {
  host.hangUp();
  const page = await browser.newPage();
  await page.addInitScript(watchForTitle, points);
  await (await browser.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  await sleep(500);
  await page.goto(link, { waitUntil: "commit" });
  const taken = await Promise.race([page.evaluate(() => titleShown), sleep(60_000, null, { ref: false })]);
  if (!taken) throw new Failure(`${link} did not show its title`);
  await sleep(stayMs);
  await page.close();
  return taken;
}

/** A first visit and a second one. With a `maxAge` of 0, the second is as on another day. */
async function visitTwice({ host, openBrowser }, link, points, maxAge) {
  host.setMaxAge(maxAge);
  const browser = await openBrowser();
  try {
    return [await follow(host, browser, link, points, STAY_MS), await follow(host, browser, link, points)];
  } finally {
    await browser.close();
  }
}

const seconds = (times) => `${(median(times) / 1000).toFixed(2)} s`;

export async function link() {
  const name = "Link to title";
  if (withoutChromium || withoutShared) return row(name, `skipped: ${withoutChromium || withoutShared}`);
  await withBothSites(async (sites) => {
    for (const tape of TAPES) {
      // The 128K is its default, and as a 48K it fails to start some of these.
      const links = sites.addTape(tape, sharedFile(`corpus/spectrum/${tape}`), 128);
      const points = pointsOfTitle(tape);
      const times = Object.fromEntries(Object.keys(links).map((who) => [who, { cold: [], later: [], soon: [] }]));
      for (let round = 0; round < ROUNDS; round++) {
        for (const [who, { cold, later, soon }] of Object.entries(times)) {
          const [first, second] = await visitTwice(sites, links[who], points, 0);
          cold.push(first);
          later.push(second);
          if (who !== "unnamed") soon.push((await visitTwice(sites, links[who], points, MAX_AGE_SECONDS))[1]);
        }
      }
      const report = (words, who, visit, target) => {
        const [our, their] = [times[who][visit], times.theirs[visit]];
        row(words, seconds(our), `JSSpeccy 3 ${seconds(their)}`, ratio(our, their), target);
      };
      report(`${name}, ${tape}, cold`, "ours", "cold", "0.5x");
      report("  A second visit, another day", "ours", "later", "0.5x");
      report("  A second visit, within ten minutes", "ours", "soon");
      report("  Our link names no machine, cold", "unnamed", "cold");
      report("  The same, another day", "unnamed", "later");
    }
  });
}

/** The seconds of CPU time that all the browser's processes take in a minute, from one spell of play. */
async function cpuInAMinute(browser, link) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    const sounds = [];
    globalThis.pictures = 0;
    globalThis.isHeard = () => sounds.some(({ state }) => state === "running");
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
      pictures++;
      putImageData.apply(this, values);
    };
    globalThis.AudioContext = class extends AudioContext {
      constructor(...values) {
        super(...values);
        sounds.push(this);
      }
    };
  });
  await page.goto(link);
  await until(() => page.evaluate(() => pictures > 60));
  await page.keyboard.press("a");
  await until(() => page.evaluate(() => isHeard()));
  await sleep(SETTLE_MS);
  const system = await browser.browser().newBrowserCDPSession();
  const cpuTimes = async () => (await system.send("SystemInfo.getProcessInfo")).processInfo;
  const before = new Map((await cpuTimes()).map(({ id, cpuTime }) => [id, cpuTime]));
  const picturesBefore = await page.evaluate(() => pictures);
  await sleep(SPELL_MS);
  const after = await cpuTimes();
  if ((await page.evaluate(() => pictures)) === picturesBefore) throw new Failure(`${link} stood still`);
  await page.close();
  return (after.reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0) * 60_000) / SPELL_MS;
}

export async function warmth() {
  const name = "CPU in a minute";
  if (withoutChromium) return row(name, `skipped: ${withoutChromium}`);
  const makeTape = await tapeMaker();
  const game = `
10 FOR x=0 TO 29: PRINT AT 10,x;" <>";AT 0,0;"SCORE ";x;AT 20,29-x;"A ": IF INKEY$="" THEN BEEP .01,x
20 NEXT x: CLS: GO TO 10`;
  const works = { "a BASIC game": game, "busy BASIC": BUSY_BASIC, "every pixel changing": EVERY_CELL };
  await withBothSites(async ({ addTape, openBrowser }) => {
    const browser = await openBrowser();
    try {
      for (const [place, [words, listing]] of Object.entries(works).entries()) {
        const links = addTape(`${place}.tap`, makeTape(listing, "bench", "spectrum"), 48);
        const [our, their] = [[], []];
        for (let spell = 0; spell < SPELLS; spell++) {
          our.push(await cpuInAMinute(browser, links.ours));
          their.push(await cpuInAMinute(browser, links.theirs));
        }
        const [ours, theirs] = [our, their].map((times) => `${median(times).toFixed(1)} s`);
        row(`${name}, ${words}`, ours, `JSSpeccy 3 ${theirs}`, ratio(our, their), "0.5x");
      }
    } finally {
      await browser.close();
    }
  });
}
