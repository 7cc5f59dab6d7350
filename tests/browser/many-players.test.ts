// Random presses, scrolls, closes and commands on a page of twenty programs, whose server is slow and fails at random.
//
// The model is only this: the player that was last told to run is the one that runs, unless it has been told to stop;
// and each player holds what its own commands, in order, would leave. PAGE_SEED=7 repeats one run.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../unit/random.ts";
import { PHONE, screenShows, test, until } from "./support/fixtures.ts";
import { CORS, FILLER, putTape } from "./support/host.ts";

const COUNT = 20;
/** The rest are links: with posters, then with small keys in a table. */
const [LISTINGS, ELEMENT] = [[17, 18], 19];
const nameOf = (index: number) => `game${String.fromCharCode(97 + index)}`;
const echoing = (name: string) =>
  `10 PRINT "${name}"\n20 LET k$=INKEY$: IF k$="" THEN GO TO 20\n30 PRINT k$;\n40 IF INKEY$<>"" THEN GO TO 40\n50 GO TO 20`;

function pageOf(site) {
  const parts = Array.from({ length: COUNT }, (_, index) => {
    const [name, id] = [nameOf(index), `id="p${index}"`];
    const url = putTape(site, name);
    if (index === ELEMENT) return `<div ${id}><ts-player src="${url}"></ts-player></div>`;
    if (LISTINGS.includes(index)) return `<div ${id}><pre>${echoing(name)}</pre></div>`;
    if (index < 6) return `<p ${id}><a class="tsplay" href="${url}">${name}</a></p>`;
    return `<table><tr><td>${name}<td ${id}><a href="/tsrun/?url=${url}">Play it</a></table>`;
  });
  return `<!doctype html><meta name="viewport" content="width=device-width">
<script type="module" data-auto src="${site.url}embed.js"></script><script type="module" src="${site.url}ts-player.js"></script>
${parts.join("")}${FILLER}`;
}

/** Runs in the page, and leaves there the ways to act on a player. None of them waits for its outcome. */
async function prepare(site: string) {
  const { send } = await import(`${site}embed.js`);
  const at = (index) => document.getElementById(`p${index}`);
  const [frameOf, elementOf] = ["iframe", "ts-player"].map((tag) => (index) => at(index).querySelector(tag));
  const buttonOf = (index, name) =>
    [...(at(index).querySelector(".tsplay-embed")?.shadowRoot.querySelectorAll("button") ?? [])].find(
      (button) => name.test(button.textContent) && button.checkVisibility() && !button.closest("[inert]"),
    );
  const logs = [...document.querySelectorAll("[id^=p]")].map(() => ({ given: [], changes: [], errors: 0 }));
  const note = (index, event, detail) => {
    if (event === "change") logs[index].changes.push(JSON.stringify(detail));
    if (event === "error") logs[index].errors++;
  };
  addEventListener("message", ({ source, data }) => {
    const index = logs.findIndex((_, index) => source && frameOf(index)?.contentWindow === source);
    if (index >= 0) note(index, data.event, data.detail);
  });
  for (const event of ["change", "error"])
    addEventListener(`ts-${event}`, ({ detail }) => note(logs.length - 1, event, detail));

  const tell = (index, command, value) => {
    const element = elementOf(index);
    if (!element) return send(frameOf(index), command, command === "load" ? { url: value } : value);
    if (command === "status") return { status: element.status, paused: element.paused, muted: element.muted };
    return command === "mute" ? void Object.assign(element, { muted: value }) : element[command](value);
  };
  globalThis.visit = {
    logs,
    tell,
    click(index, name) {
      const button = buttonOf(index, RegExp(name));
      if (button?.matches(".key")) button.scrollIntoView({ block: "center" });
      button?.click();
      return !!button;
    },
    give(index, command, value) {
      const given = { command, value, result: "unanswered" };
      logs[index].given.push(given);
      const answered = (result) => Object.assign(given, { result });
      Promise.resolve(tell(index, command, value)).then(answered, ({ message }) =>
        Object.assign(answered(false), { message }),
      );
    },
    shown: () => logs.flatMap((_, index) => (frameOf(index)?.checkVisibility() ? index : [])),
  };
}

class Visit {
  /** The player that should be running, if any should. */
  chosen: number | undefined;
  readonly used = new Set([ELEMENT]);
  /** Those that were put away, and have not been chosen since. */
  readonly closed = new Set<number>();
  readonly story: string[] = [];

  constructor(
    readonly page,
    readonly site,
    readonly random,
  ) {}

  call(name: string, ...values) {
    return this.page.evaluate(([name, values]) => globalThis.visit[name](...values), [name, values]);
  }

  choose(index: number) {
    this.chosen = index;
    this.used.add(index);
    this.closed.delete(index);
  }

  stop(index: number) {
    if (this.chosen === index) this.chosen = undefined;
  }

  /** Mostly one that is in use, and often the one that runs, since that is where orders can cross. */
  pickUsed() {
    return (this.random.below(3) === 0 ? this.chosen : undefined) ?? this.random.pick([...this.used]);
  }

  async press(index = this.random.below(3) ? this.random.below(COUNT) : this.pickUsed()) {
    this.story.push(`press ${index}`);
    if (await this.call("click", index, "^(Play|Run|Starting…|Retry)$")) this.choose(index);
  }

  async close(index = this.pickUsed()) {
    this.story.push(`close ${index}`);
    if (!(await this.call("click", index, "^Close$"))) return;
    this.stop(index);
    this.closed.add(index);
  }

  async command(index = this.pickUsed()) {
    const command = this.random.pick(["play", "pause", "pause", "restart", "load", "load", "type", "type", "mute"]);
    const values = {
      load: `${this.site.url}${nameOf(this.random.below(6))}.tap`,
      type: this.random.join([..."wxyz"], 2),
      mute: this.random.below(2) === 0,
    };
    this.story.push(`${command} ${index} ${values[command] ?? ""}`);
    await this.call("give", index, command, values[command]);
    if (command === "pause") this.stop(index);
    if (/play|restart|load/.test(command)) this.choose(index);
  }

  async step() {
    const { page, random } = this;
    await random.pick([
      () => this.press(),
      () => this.press(),
      () => this.close(),
      () => this.command(),
      () => this.command(),
      () => this.command(),
      () => this.call("click", this.pickUsed(), random.pick(["Shrink", "Enlarge"])),
      () => page.evaluate((top) => scrollTo(0, top), random.below(6000)),
    ])();
    await sleep(random.pick([0, 0, 0, 20, 100, 300]));
  }

  async where(index: number) {
    return index === ELEMENT ? this.page : (await this.page.$(`#p${index} iframe`)).contentFrame();
  }

  async read(index: number) {
    const read = () => {
      const { ui, status, paused, programTitle } = document.querySelector("ts-player") ?? {};
      return { isRunning: !!ui?.runner.running, isPaused: paused, hasProgram: !!programTitle, status };
    };
    return (await this.where(index)).evaluate(read).catch(() => ({}));
  }

  /** Once all that was asked for has arrived, only the last choice runs. */
  async check() {
    const used = [...this.used];
    const isSettled = async (index: number) => {
      // Any command makes a frame that has failed try again, and is answered only after those before it.
      const { status } = await Promise.race([this.call("tell", index, "status").catch(() => ({})), sleep(500, {})]);
      const { given } = await this.page.evaluate(`visit.logs[${index}]`);
      return status && status !== "loading" && given.every(({ result }) => result !== "unanswered");
    };
    // The second time round, each has heard what the others had to say.
    for (const index of [...used, ...used])
      await until(
        () => isSettled(index),
        () => `${index} to settle`,
      );

    for (const index of this.used) {
      const { isRunning, isPaused, hasProgram, status } = await this.read(index);
      if (index !== this.chosen)
        assert.ok(!isRunning && (isPaused || !hasProgram), `${index} runs, and not ${this.chosen}`);
      else if (hasProgram && status !== "failed") {
        assert.equal(isPaused, false, `${index} is paused`);
        // An element that is scrolled away stands still.
        if (index !== ELEMENT)
          await until(
            async () => (await this.read(index)).isRunning,
            () => `${index} to be in sight`,
          );
      }
    }
    assert.deepEqual(
      (await this.call("shown")).filter((index) => this.closed.has(index)),
      [],
      "closed ones stay closed",
    );
  }

  /** Brings a player back, and compares it with what its commands should have left. */
  async checkGame(index: number) {
    const { given, changes, errors } = await this.page.evaluate(`visit.logs[${index}]`);
    const { muted } = await this.call("tell", index, "status");
    assert.equal(muted, given.findLast(({ command }) => command === "mute")?.value ?? false);
    assert.deepEqual(
      changes.filter((change, at) => change === changes[at - 1]),
      [],
      "each change is told once",
    );

    let [name, typed] = [nameOf(index), ""];
    for (const [at, { command, value, result }] of given.entries()) {
      const isOvertaken = given.slice(at + 1).some((later) => later.command === "load");
      if (result === false) assert.ok(isOvertaken || errors > 0, `dropped in silence: ${JSON.stringify(given)}`);
      else if (command === "load") [name, typed] = [/(\w+)\.tap/.exec(value)[1], ""];
      else if (command === "restart") typed = "";
      else if (command === "type") typed += value;
    }
    // After a failure, Play tries the last load again, so the commands no longer say which program is there.
    if (errors > 0 || !(await this.read(index)).hasProgram) return;
    await this.call("tell", index, "play");
    // Not before: a player that fills a phone puts the reader's place back when it gives way.
    await this.page.evaluate((index) => document.getElementById(`p${index}`).scrollIntoView(), index);
    await screenShows(await this.where(index), RegExp(`${name}\\s*${typed}\\s*$`));
    await until(async () => {
      const state = JSON.stringify(await this.call("tell", index, "status"));
      return state === (await this.page.evaluate(`visit.logs[${index}].changes.at(-1)`));
    });
  }
}

const { PAGE_SEED } = process.env;
for (const seed of PAGE_SEED ? [Number(PAGE_SEED)] : [1, 2, 3, 4, 5, 6, 7]) {
  const isQuick = seed === 2;
  test.extend(seed % 3 ? {} : PHONE)(
    `twenty players keep their order, with seed ${seed}`,
    isQuick ? {} : { tag: "@slow" },
    async ({ page, site, host }) => {
      const visit = new Visit(page, site, seeded(seed));
      await page.goto(host.put("page.html", pageOf(site)));
      await page.evaluate(prepare, site.url);
      const weather = seeded(-seed);
      const hinder = async (path: string) => {
        await sleep(weather.pick([0, 0, 0, 30, 150, /html|tap|stage/.test(path) ? 1500 : 300]));
        return weather.below(/html|tap/.test(path) ? 8 : 100) === 0 && !path.includes("stage") ? 404 : undefined;
      };
      Object.assign(site.headers, CORS);
      try {
        for (let round = 0; round < (isQuick ? 1 : 5); round++) {
          site.hinder = hinder;
          for (let step = 0; step < 20; step++) await visit.step();
          site.hinder = null;
          await visit.check();
        }
        for (const index of visit.used) await visit.checkGame(index);
      } catch (error) {
        error.message += `\n${visit.story.join("; ")}`;
        throw error;
      }
    },
  );
}
