// One table of commands, given to the element by its methods and to a frame by messages.

import assert from "node:assert/strict";
import { screenShows, test, until } from "./support/fixtures.ts";
import { CORS, putTape } from "./support/host.ts";

const SLOW = { tag: "@slow" };
const ASKS = '10 PRINT "ASKING"\n20 INPUT a$\n30 PRINT "GOT ";a$';
const NOT_STARTED = "No program has started yet.";

/**
 * Each row's commands are given at one go, so all but the first come during a load. The rows follow one another on one
 * player, and the first comes before it is ready.
 */
const TABLE: { give: string[][]; results?: unknown[]; paused?: boolean; shows?: RegExp; status?: string }[] = [
  { give: [["type", "x"], ["restart"], ["play"], ["pause"]], results: [NOT_STARTED, NOT_STARTED], paused: true },
  { give: [["play"]], shows: /first\s*$/ },
  {
    give: [
      ["load", "one.tap"],
      ["type", "ab"],
      ["type", "c"],
    ],
    results: [true, true, true],
    shows: /one\s+abc\s*$/,
  },
  { give: [["load", "two.tap"], ["pause"]], results: [true], paused: true },
  { give: [["load", "one.tap"], ["pause"], ["type", "d"], ["play"]], shows: /one\s+d\s*$/ },
  { give: [["pause"], ["load", "two.tap"]], shows: /two\s*$/ },
  { give: [["load", "one.tap"], ["type", "e"], ["restart"], ["type", "f"]], shows: /one\s+f\s*$/ },
  { give: [["load", "two.tap"], ["restart"], ["pause"]], results: [true, true], paused: true },
  { give: [["load", "gone.tap"]], results: [false], paused: true, status: "failed" },
  {
    give: [
      ["load", "hangs.tap"],
      ["type", "g"],
      ["load", "two.tap"],
    ],
    results: [false, false, true],
    shows: /two\s*$/,
  },
  {
    give: [
      ["load", "gone.tap"],
      ["type", "h"],
    ],
    results: [false, true],
    shows: /two\s+h\s*$/,
    status: "failed",
  },
  {
    give: [["load", "one.tap"], ["screenshot"], ["load", "asks.bas"], ["type", "hi{ENTER}"]],
    results: [true, "a Blob", true, true],
    shows: /GOT hi/,
    status: "finished",
  },
  {
    give: [["saveReplay"], ["load", "asks.bas"], ["load", "asks.bas"]],
    results: ["a Blob", false, true],
    status: "waiting",
  },
  { give: [["restart"], ["restart"], ["type", "{ENTER}"]], shows: /GOT\s+0 OK/, status: "finished" },
  { give: [["restart"]], shows: /^(?!.*GOT)ASKING/s, status: "waiting" },
];

/** Each runs in the page. It leaves there `give`, `state`, and the `changes` that it has been told of. */
const WAYS = {
  async element(site) {
    await import(`${site}ts-player.js`);
    const player = Object.assign(document.createElement("ts-player"), { src: `${site}first.tap` });
    const errors = [];
    player.addEventListener("ts-change", ({ detail }) => globalThis.changes.push(detail));
    player.addEventListener(
      "ts-error",
      ({ detail }) => detail.message.includes("started yet") && errors.push(detail.message),
    );
    globalThis.give = async (command, value) => {
      const result = await (command === "load" ? player.load(site + value, null) : player[command](value));
      if (command !== "type" && command !== "restart") return result;
      // These give no result, and fail by an event.
      await new Promise((resolve) => setTimeout(resolve));
      return errors.shift() ?? "no result";
    };
    globalThis.state = () => ({ status: player.status, paused: player.paused, muted: player.muted });
    return () => document.body.append(player);
  },
  async frame(site) {
    const { send } = await import(`${site}embed.js`);
    const src = `${site}embed.html?autoplay=0&url=${site}first.tap`;
    const frame = Object.assign(document.createElement("iframe"), { src, width: 640, height: 524 });
    addEventListener("message", ({ data }) => data.event === "change" && globalThis.changes.push(data.detail));
    globalThis.give = (command, value) =>
      send(frame, command, command === "load" ? { url: site + value } : value).catch(({ message }) => message);
    globalThis.state = () => send(frame, "status");
    return () => document.body.append(frame);
  },
};

for (const [way, prepare] of Object.entries(WAYS)) {
  test(`the ${way} takes commands in the order given, and tells each change once`, async ({ page, site, host }) => {
    for (const name of ["first", "one", "two"]) putTape(site, name);
    site.put("asks.bas", ASKS, CORS);
    site.put("gone.tap", null, CORS);
    site.hold(/hangs/);
    await page.goto(host.put("page.html", "<!doctype html><title>Host</title><body>"));
    await page.evaluate("changes = []");
    const add = await page.evaluateHandle(prepare, site.url);

    for (const [row, { give, results = [], paused = false, shows, status }] of TABLE.entries()) {
      await test.step(JSON.stringify(give), async () => {
        const giveAll = async ([add, commands]) => {
          add?.();
          const all = await Promise.all(commands.map(([command, value]) => globalThis.give(command, value)));
          return all.map((result) => (result instanceof Blob && result.size > 0 ? "a Blob" : result));
        };
        const got = await page.evaluate(giveAll, [row === 0 ? add : null, give]);
        for (const [at, result] of results.entries()) {
          assert.equal(got[at], got[at] === "no result" && typeof result === "boolean" ? "no result" : result);
        }
        if (shows) await screenShows(page.frames().at(-1), shows);
        const read = () => page.evaluate(async () => [await globalThis.state(), globalThis.changes.at(-1)]);
        if (status) await until(async () => (await read())[0].status === status);
        const [state, lastTold] = await read();
        assert.equal(state.paused, paused);
        assert.deepEqual(lastTold, state);
      });
    }

    const told = await page.evaluate(() => globalThis.changes.map((state) => JSON.stringify(state)));
    assert.deepEqual(
      told.filter((state, at) => state === told[at - 1]),
      [],
    );
    const statuses = told.map((state) => JSON.parse(state).status).filter((status, at, all) => status !== all[at - 1]);
    assert.deepEqual(
      statuses.filter((_, at) => statuses[at + 1] === "failed"),
      ["loading", "loading"],
    );
  });
}

test("a frame keeps the messages that come while its player is on the way", async ({ page, site, host }) => {
  const url = putTape(site, "game");
  const release = site.hold(/app\/ts-player/);
  const html = `<iframe width="640" height="524" src="${site.url}embed.html?url=${url}"></iframe>`;
  await page.goto(host.put("page.html", html), { waitUntil: "commit" });
  await until(() =>
    page
      .frames()[1]
      ?.evaluate("!!window.inbox")
      .catch(() => false),
  );
  await page.evaluate(() => {
    frames[0].postMessage({ tsplay: 1, command: "type", value: "early" }, "*");
    frames[0].postMessage({ tsplay: 1, command: "mute", value: true }, "*");
  });
  release();
  await screenShows(page.frames()[1], /game\s+early/);
  assert.equal(
    await page
      .frames()[1]
      .locator("ts-player")
      .evaluate((player) => player.muted),
    true,
  );
});

/** Opens a page with one frame. Gives a way to send it commands, which resolves to the result or the reason. */
async function frameToSendTo({ page, site, host }) {
  const html = `<iframe width="640" height="524" src="${site.url}embed.html?url=${putTape(site, "game")}"></iframe>`;
  await page.goto(host.put("page.html", html), { waitUntil: "domcontentloaded" });
  const sendInPage = async ([site, command, value]) => {
    const { send } = await import(`${site}embed.js`);
    return send(document.querySelector("iframe"), command, value).catch(({ message }) => message);
  };
  return (command, value) => page.evaluate(sendInPage, [site.url, command, value]);
}

test("a command that gave up on its frame says so, and never takes effect", SLOW, async ({ page, site, world }) => {
  await page.clock.install();
  const release = site.hold(/embed.html/);
  const send = await frameToSendTo(world);
  let outcome = "";
  send("type", "lost").then((result) => (outcome = result));
  await until(() => page.clock.fastForward(30_000).then(() => outcome));
  assert.equal(outcome, "The player could not be fetched.");
  release();
  assert.equal(await send("type", "a"), true);
  await screenShows(page.frames()[1], /game\s+a\s*$/);
});

test("a reload of the frame fails the command under way, and later ones work", SLOW, async ({ page, site, world }) => {
  site.hold(/hangs/);
  const send = await frameToSendTo(world);
  const loading = send("load", { url: `${site.url}hangs.tap` });
  await until(() => site.requests.includes("hangs.tap"));
  await page.frames()[1].evaluate(() => location.reload());
  assert.equal(await loading, "The frame was reloaded.");
  assert.equal(await send("type", "b"), true);
  await screenShows(page.frames()[1], /game\s+b\s*$/);
});

test("what is set before the element is defined takes effect", async ({ page, site, host }) => {
  await page.goto(host.put("page.html", "<!doctype html><ts-player autoplay></ts-player>"));
  const setEarly = async ([site, src]) => {
    Object.assign(document.querySelector("ts-player"), { src, muted: true, paused: true });
    await import(`${site}ts-player.js`);
  };
  await page.evaluate(setEarly, [site.url, putTape(site, "game")]);
  await until(() => page.locator("ts-player").evaluate((player) => player.programTitle === "game"));
  for (const name of ["Unmute", "Resume"]) await page.getByRole("button", { name }).click();
  assert.deepEqual(await page.locator("ts-player").evaluate(({ muted, paused }) => [muted, paused]), [false, false]);
});
