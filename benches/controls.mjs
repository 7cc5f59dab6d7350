// Whether the controls that `tsplay run --json` finds in real games are the right ones, and how soon a page has them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { output, root, run } from "../scripts/lib/project.mjs";
import { cargoMetadata } from "../scripts/lib/tools.mjs";
import { inChromium, support } from "./browser.mjs";
import { median, row, share } from "./measure.mjs";
import { installProbe } from "./probe.mjs";

const THROTTLE = 4;
const FRAME_MS = 1000 / 60;
const DIRECTIONS = ["up", "down", "left", "right", "fire"];

const readGames = (half) => JSON.parse(readFileSync(join(root, `benches/controls/${half}.json`), "utf8"));

/** A direction is right if it has a key that does that job, or has none where none is needed. */
function judge(game, controls) {
  const found = DIRECTIONS.map((direction) => controls[direction]?.replaceAll("-", "+") ?? null);
  const right = DIRECTIONS.map((direction, place) => {
    const accepted = [...game[direction], ...(game.also?.[direction] ?? [])];
    return found[place] === null ? game[direction].length === 0 : accepted.includes(found[place]);
  });
  return { right, ends: found.some((key) => game.ends.includes(key)) };
}

/** Gives a way to run a game into play, with some more options. */
function buildCommand() {
  run("cargo", ["build", "--release", "--quiet"]);
  const program = join(cargoMetadata().target_directory, "release/tsplay");
  return ({ file, keys, seconds, options }, ...more) => {
    const how = ["--keys", keys, "--seconds", String(seconds), "--roms", support.romFolder, ...options, ...more];
    return output(program, ["run", support.sharedPath(`corpus/${file}`), ...how]);
  };
}

export function accuracy() {
  if (support.withoutShared) return row("Controls", `skipped: ${support.withoutShared}`);
  const play = buildCommand();
  for (const half of ["tuned", "held-out"]) {
    const times = [];
    const results = readGames(half).map((game) => {
      const timed = (...more) => {
        const start = performance.now();
        const text = play(game, ...more);
        return { text, milliseconds: performance.now() - start };
      };
      const [plain, searched] = [timed(), timed("--json")];
      times.push(searched.milliseconds - plain.milliseconds);
      return judge(game, JSON.parse(searched.text).controls);
    });
    const count = (isCounted) => results.filter(isCounted).length;
    const directions = results.flatMap(({ right }) => right);
    const target = (words) => (half === "held-out" ? words : "");
    const name = `Controls, ${half}:`;
    row(
      `${name} all five right`,
      share(
        count(({ right }) => right.every(Boolean)),
        results.length,
      ),
      "",
      "",
      target("90%"),
    );
    row(
      `${name} the four arrows right`,
      share(
        count(({ right }) => right.slice(0, 4).every(Boolean)),
        results.length,
      ),
    );
    row(`${name} each of the five`, share(directions.filter(Boolean).length, directions.length));
    row(`${name} one ends the game`, String(count(({ ends }) => ends)), "", "", target("0"));
    row(`${name} the search`, `${median(times).toFixed(0)} ms`, "", `the worst ${Math.max(...times).toFixed(0)} ms`);
  }
}

/** Opens a state in which a game is being played, and watches until it has arrows, and for a while once the search is over. */
async function timeToArrows({ page, context, site }, state) {
  await page.addInitScript(installProbe);
  await support.openPrompt({ page, site });
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
  const watch = (player, url) =>
    new Promise((resolve) => {
      let start;
      let found;
      player.core.events.on("started", () => {
        start = performance.now();
        setTimeout(() => resolve({ milliseconds: Infinity, frames: [], later: [] }), 8000);
      });
      player.core.events.on("view", ({ controls }) => {
        if (!start || controls.kind !== "play") return;
        found ??= performance.now();
        if (performance.now() < found + 1900) return;
        const between = (from, to) => probe.frames.filter(({ at }) => at > from && at < to);
        resolve({ milliseconds: found - start, frames: between(start, found), later: between(found + 1200, Infinity) });
      });
      player.load(url);
    });
  return support.onPlayer(page, watch, site.put("game.tsplay", state));
}

export async function promptness() {
  const name = `Play to arrows, CPU throttled ${THROTTLE}x`;
  if (support.withoutShared) return row(name, `skipped: ${support.withoutShared}`);
  const [play, file] = [buildCommand(), join(root, "build/bench-game.tsplay")];
  await inChromium(name, async ({ visit }) => {
    const results = [];
    for (const game of readGames("held-out")) {
      play(game, "--save-state", file);
      results.push(await visit(support.PHONE, (world) => timeToArrows(world, readFileSync(file))));
    }
    const times = results.map(({ milliseconds }) => milliseconds);
    const worst = Math.max(...times.filter(Number.isFinite));
    row(name, `${median(times).toFixed(0)} ms`, `the worst ${worst.toFixed(0)} ms`, "", "1000 ms");
    row("  Within a second", share(times.filter((time) => time <= 1000).length, times.length));
    row("  Never", String(times.filter((time) => time === Infinity).length));
    const late = (spell) => {
      const gaps = results.flatMap((it) => it[spell].slice(1).map(({ at }, place) => at - it[spell][place].at));
      return `${gaps.filter((gap) => gap > 1.5 * FRAME_MS).length} of ${gaps.length}`;
    };
    const scripts = results.flatMap(({ frames }) => frames.map(({ script }) => script));
    row("  Late frames meanwhile", late("frames"), `afterwards ${late("later")}`, "", "0");
    row(
      "  Frames whose script alone was too long",
      `${scripts.filter((time) => time > FRAME_MS).length} of ${scripts.length}`,
    );
  });
}
