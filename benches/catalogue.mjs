// The catalogue at 5,000 programs beside 50,000: building it, and the library on a throttled phone.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root, run } from "../scripts/lib/project.mjs";
import { inChromium, support } from "./browser.mjs";
import { commandLine, inScratch, tapeMaker } from "./collection.mjs";
import { median, row } from "./measure.mjs";

const SIZES = [5000, 50_000];
const PROGRAMS_ON_A_TAPE = 10;
const VOCABULARY = 60_000;
const WORDS_IN_A_PROGRAM = 60;
const THROTTLE = 4;
const SYLLABLES = [..."bcdfghjklmnprstvwz"].flatMap((first) => [..."aeiou"].map((vowel) => first + vowel));

/** A made-up word. The lower its rank, the more often it is used. */
function word(rank) {
  const spread = (rank * 7919 + 8100) % SYLLABLES.length ** 3;
  const syllable = (place) => SYLLABLES[Math.floor(spread / SYLLABLES.length ** place) % SYLLABLES.length];
  return [0, 1, 2].map(syllable).join("") + ["", "n", "ck"][rank % 3];
}

function writeTapes(folder, count, makeTape) {
  let seed = 1;
  const next = () => {
    seed = (seed * 48271) % 2147483647;
    return word(Math.floor(VOCABULARY ** (seed / 2147483647)));
  };
  const some = (length) => Array.from({ length }, next).join(" ");
  const program = (n) => `10 BORDER ${n % 8}: PRINT PAPER ${1 + (n % 7)};"${n} ${some(WORDS_IN_A_PROGRAM / 3)}"
20 STOP: REM ${some((2 * WORDS_IN_A_PROGRAM) / 3)}\n30 ${["BEEP 1,1: DATA 1", "PLOT 1,1", 'PRINT "game score"'][n % 3]}`;
  mkdirSync(folder);
  for (let first = 0; first < count; first += PROGRAMS_ON_A_TAPE) {
    const tapes = Array.from({ length: PROGRAMS_ON_A_TAPE }, (_, n) => makeTape(program(first + n), next()));
    writeFileSync(join(folder, `Library ${first} (${1982 + (first % 7)})(Club)(TS2068).tap`), Buffer.concat(tapes));
  }
}

/** Types each query a letter at a time. Gives the milliseconds from each key to the frame that has its results. */
async function timeKeys(queries) {
  const wall = document.querySelector("ts-wall");
  const [field, times] = [wall.shadowRoot.querySelector("input"), []];
  for (const text of queries.flatMap((query) => [...query].map((_, end) => query.slice(0, end + 1)))) {
    const drawn = new Promise((resolve) => {
      wall.updated = () => wall.shadowRoot.querySelector("[aria-busy=false]") && resolve();
    });
    const start = performance.now();
    field.value = text;
    field.dispatchEvent(new Event("input"));
    await drawn;
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
  return times;
}

/** Gives the gap before each frame of a brisk scroll. */
async function timeScroll() {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 300; last += gaps.at(-1)) {
    scrollBy(0, 30);
    gaps.push((await new Promise(requestAnimationFrame)) - last);
  }
  return gaps;
}

export async function browse(world, out) {
  const { page, context, site } = world;
  support.addCatalogue(world, out);
  await page.goto(`${site.url}archive.html`);
  await page.locator(".shelf img").first().waitFor();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  const fileOf = (path) => (path.startsWith("catalogue/") ? join(out, "..", path) : join(root, "dist", path));
  const bytes = [...new Set(site.requests)].reduce((sum, path) => sum + gzipSync(readFileSync(fileOf(path))).length, 0);
  // The site is kept for use offline soon after it opens.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 6000)));
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  const gaps = await page.evaluate(timeScroll);
  const queries = [word(1), word(300), `${word(20)} ${word(5)}`, word(900).replace(/^(..)./, "$1x"), "PLOT"];
  return { bytes, gaps, keys: await page.evaluate(timeKeys, queries) };
}

export async function catalogue() {
  const [tsplay, makeTape, builds] = [commandLine(), await tapeMaker(), []];
  for (const count of SIZES) {
    await inScratch(async (folder) => {
      const [tapes, out] = [join(folder, "tapes"), join(folder, "catalogue")];
      writeTapes(tapes, count, makeTape);
      const start = performance.now();
      run(
        tsplay,
        ["catalogue", tapes, "--out", out, "--roms", join(root, "roms"), "--seconds", "0.1", "--effort", "0"],
        {
          stdio: "ignore",
        },
      );
      builds.push((performance.now() - start) / 1000);
      const growth = builds.length > 1 ? [`${(builds[1] / builds[0]).toFixed(1)}x`, "about 10x"] : [];
      row(`A catalogue of ${count.toLocaleString("en")} programs`, `${builds.at(-1).toFixed(0)} s`, "", ...growth);
      await inChromium("  Its library", async ({ visit }) => {
        const { bytes, keys, gaps } = await visit(support.PHONE, (world) => browse(world, out));
        row("  The first screen, gzipped", `${(bytes / 1000).toFixed(0)} kB`, "", "", "300 kB");
        const slow = `${keys.filter((time) => time > 100).length} of ${keys.length} over`;
        row(
          "  Key to results, throttled",
          `${median(keys).toFixed(0)} ms`,
          `worst ${Math.max(...keys).toFixed(0)} ms`,
          slow,
          "100 ms",
        );
        row("  Late frames in a scroll, throttled", `${gaps.filter((gap) => gap > 25).length} of ${gaps.length}`);
      });
    });
  }
}
