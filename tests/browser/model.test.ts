// A model of what the visitor has made, against random runs of everything that might lose it.
//
// Both programs show a log of the letters pressed. Each thing that is made holds letters that nothing else has, so the
// model need only know which strings must still be there. WORK_SEED=7 repeats one run, and WORK_STEPS lengthens it.

import assert from "node:assert/strict";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { seeded } from "../unit/random.ts";
import { diskOf } from "./support/disk.ts";
import { screenShows, test, until } from "./support/fixtures.ts";
import {
  button,
  changeLine,
  chooseFile,
  downloaded,
  editorText,
  onPlayer,
  openEditor,
  openPanel,
} from "./support/player.ts";
import { fillableDisk, kill, occupyStore, showAllWork, storedWork } from "./support/work.ts";

const logger = (save: string) => `10 LET t$=""
20 PRINT AT 0,0;"LOG ";t$;"."
30 LET k$=INKEY$: IF k$="" THEN GO TO 30
40 IF INKEY$<>"" THEN GO TO 40
50 IF k$="1" THEN DIM d$(99): LET d$="<"+t$+">": ${save} "log" DATA d$(): CLS
60 IF k$>="a" THEN LET t$=t$+k$
70 GO TO 20`;

const logIn = (screen: string) => /^LOG ([a-z]*)\./.exec(screen.replaceAll("\n", ""))?.[1];

/** One tab, and what the model knows of it. */
class Tab {
  /** The logs that Undo must bring back, newest last. */
  past: string[] = [];
  log = "";

  constructor(readonly page) {}

  async shows(log?: string) {
    let seen: string | undefined;
    const read = async () => {
      const screen = await onPlayer(this.page, (player) => (player.started ? player.screenText() : ""));
      seen = logIn(screen);
      return seen !== undefined && (log === undefined || seen === log);
    };
    await until(read, () => `the log "${log}". It is "${seen}"`);
    this.log = seen;
  }

  type(keys: string) {
    return onPlayer(this.page, (player, keys) => player.type(keys), keys);
  }
}

class Model {
  /** What must be reachable: some game's log begins with each of `logs`, and so on. */
  made = { logs: [], lines: [], files: [], drafts: [], saves: [] };
  tabs: Tab[] = [];
  isFull = false;
  #tokens = 0;
  #reloads = 0;

  constructor(
    readonly context,
    readonly links: string[],
    readonly random,
    readonly fill,
  ) {}

  token() {
    const count = this.#tokens++;
    return String.fromCharCode(97 + (count % 13), 110 + Math.floor(count / 13));
  }

  async newTab() {
    const tab = new Tab(await this.context.newPage());
    await tab.page.goto(this.random.pick(this.links));
    await tab.shows("");
    this.tabs.push(tab);
    return tab;
  }

  async play(tab: Tab) {
    const letters = this.token();
    await tab.type(letters);
    await tab.shows(tab.log + letters);
    this.made.logs.push(tab.log);
  }

  /** Something replaces the machine. What it replaces has been played, so Undo has a log to be known by. */
  async replace(tab: Tab, act: () => Promise<unknown>, next = "") {
    await this.play(tab);
    tab.past.push(tab.log);
    await act();
    await tab.shows(next);
  }

  steps = {
    play: (tab) => this.play(tab),
    save: async (tab) => {
      await this.play(tab);
      const letters = this.token();
      await tab.type(`1{WAIT 0.3}0{WAIT 1.5}${letters}`);
      this.made.files.push(`<${tab.log}>`);
      await tab.shows(tab.log + letters);
      this.made.logs.push(tab.log);
    },
    name: async (tab) => {
      await this.play(tab);
      await openPanel(tab.page, "Saves");
      await tab.page.getByLabel("Name of the save").fill(tab.log);
      await button(tab.page, "Save").dblclick();
      this.made.saves.push(tab.log);
    },
    edit: async (tab) => {
      const line = `edited ${this.token()}`;
      await openEditor(tab.page);
      await button(tab.page, "Done").click();
      await changeLine(tab.page, `${1000 + this.#tokens} REM ${line}`);
      await openPanel(tab.page, "About");
      this.made.lines.push(line);
    },
    draft: async (tab) => {
      const line = `drafted ${this.token()}`;
      await openEditor(tab.page);
      await editorText(tab.page).press("ControlOrMeta+End");
      await tab.page.keyboard.insertText(`\n${2000 + this.#tokens} REM ${line}`);
      await openPanel(tab.page, "About");
      this.made.drafts.push(line);
    },
    restart: (tab) => this.replace(tab, () => onPlayer(tab.page, (player) => [player.restart(), player.restart()])),
    open: (tab) =>
      this.replace(tab, () => onPlayer(tab.page, (player, link) => player.load(link), this.random.pick(this.links))),
    undo: async (tab) => {
      if (tab.past.length === 0) await this.steps.restart(tab);
      await openPanel(tab.page, "About");
      await tab.page.locator("ts-panels").getByRole("button", { name: "Undo" }).click();
      await tab.shows(tab.past.pop());
    },
    reload: async (tab) => {
      await this.room();
      // A write that a closing page loses is too rare to wait for.
      if (this.#reloads++ % 2 === 0) await occupyStore(tab.page);
      await this.random.pick([this.steps.play, this.steps.save])(tab);
      const { log } = tab;
      tab.past = [];
      await tab.page.reload();
      // A game with changed lines comes back by itself. A false start is among the other games.
      const offer = tab.page.locator(".notice").getByRole("button", { name: /^(Continue|Original)$/ });
      if ((await offer.textContent()) === "Original") return tab.shows(log);
      if (this.random.below(3) === 0) return tab.shows("");
      await offer.click();
      await until(() => onPlayer(tab.page, ({ ui }) => ui.loader.program.restored));
      await tab.shows();
      // Only a false start gives way to another game.
      const played = (await storedWork(tab.page)).find(({ kind, text }) => kind === "game" && text.includes(log));
      assert.ok(tab.log === log || played.isFalseStart, `${log} was continued as ${tab.log}`);
    },
    secondTab: async () => this.tabs.length < 3 && this.newTab(),
    kill: async (tab) => {
      await this.room();
      await this.check();
      // What is in hand at the very moment is not promised, but must not spoil what was stored.
      await tab.type("zz");
      await kill(tab.page);
      this.tabs.splice(this.tabs.indexOf(tab), 1);
      await this.newTab();
    },
    fullQuota: async (tab) => {
      if (this.isFull) return this.room();
      await this.fill(tab.page, true);
      this.isFull = true;
      await this.play(tab);
      await button(tab.page, "Not saved").waitFor();
    },
  };

  async room() {
    await this.fill(this.tabs[0].page, false);
    this.isFull = false;
    for (const { page } of this.tabs) await button(page, "Not saved").waitFor({ state: "detached" });
    await this.check();
  }

  /** What was made and is not among some items. */
  missing(items) {
    const has = (kinds: RegExp, text: string) =>
      items.some((item) => kinds.test(item.kind) && item.text.includes(text));
    const { logs, lines, files, drafts, saves } = this.made;
    return [
      ...logs.filter((log) => !has(/game/, log)),
      ...lines.filter((line) => !has(/game/, line)),
      ...files.filter((file) => !has(/tape|disk/, file)),
      ...drafts.filter((line) => !has(/draft/, line)),
      ...saves.filter((name) => items.filter((item) => item.name === name).length !== 1),
    ];
  }

  async check() {
    let missing = [];
    const isAllThere = async () => {
      missing = this.missing(await storedWork(this.tabs[0].page));
      return missing.length === 0;
    };
    await until(isAllThere, () => `storage to have ${missing}`);
  }
}

/** Takes all the work to another browser, and opens each game there as a visitor would. */
async function assertReachable(model: Model, browser, site) {
  const { page } = model.tabs[0];
  await page.goto(site.url);
  await button(page, "Your work").click();
  const { bytes } = await downloaded(page, "Export all");
  const tab = new Tab(await browser.newPage());
  await tab.page.goto(site.url);
  await screenShows(tab.page, "Sinclair");
  await chooseFile(tab.page, "Open", "work.tswork", bytes);
  await tab.page.getByText(/^Added/).waitFor();
  const imported = await storedWork(tab.page);
  assert.deepEqual(model.missing(imported), []);

  const logs = [];
  for (let place = 0; place < imported.filter(({ kind }) => kind === "game").length; place++) {
    await tab.page.getByRole("link", { name: "TSPlay home" }).click();
    await screenShows(tab.page, "Sinclair");
    await showAllWork(tab.page);
    await tab.page
      .getByRole("dialog")
      .locator(".item", { hasText: /^\s*Game/ })
      .nth(place)
      .click();
    await tab.shows();
    logs.push(tab.log);
  }
  assert.deepEqual(
    model.made.logs.filter((made) => !logs.some((log) => log.startsWith(made))),
    [],
  );
  await tab.page.context().close();
}

const { WORK_SEED, WORK_STEPS } = process.env;
const RUNS = WORK_SEED ? [Number(WORK_SEED)] : [1, 2, 3, 4, 7];

for (const seed of RUNS) {
  const isQuick = seed === RUNS[0];
  test(`nothing that was made is lost in run ${seed}`, { tag: isQuick ? [] : "@slow" }, async ({
    browser,
    context,
    site,
  }) => {
    test.setTimeout(20 * 60_000);
    const { makeTape } = await loadCore();
    const files = {
      "tape.tap": makeTape(logger("SAVE"), "tape", "tap"),
      "disk.img": diskOf([Buffer.from(makeTape(logger("SAVE /"), "disk", "tap"))]),
    };
    const links = Object.entries(files).map(([name, bytes]) => `${site.url}?url=${site.put(name, bytes)}`);
    const random = seeded(seed);
    const model = new Model(context, links, random, await fillableDisk(context));
    await model.newTab();

    // Every kind of step comes once in a random order, before any comes again.
    let deck = [];
    for (let step = 0; step < Number(WORK_STEPS ?? (isQuick ? 12 : 36)); step++) {
      if (deck.length === 0) deck = Object.keys(model.steps);
      const [name] = deck.splice(random.below(deck.length), 1);
      await test.step(`${step}: ${name}`, () => model.steps[name](random.pick(model.tabs)));
      if (!model.isFull) await model.check();
    }
    await model.room();
    await assertReachable(model, browser, site);
  });
}
