// How players behave on someone else's page: taking turns, arriving late, and staying in sight.

import assert from "node:assert/strict";
import { assertAccessible, PHONE, screenShows, test, until } from "./support/fixtures.ts";
import { FILLER, isPaused, isRunning, linkTo, openHostPage, playKeys, press, putTape } from "./support/host.ts";
import { button } from "./support/player.ts";

const SLOW = { tag: "@slow" };
const tall = test.extend({ viewport: { width: 1400, height: 1300 } });
const onPhone = test.extend(PHONE);

const frameOf = (page, name: string) => until(() => page.frames().find((frame) => frame.url().includes(`${name}.tap`)));
const hasStarted = (where) => until(() => where.evaluate(() => document.querySelector("ts-player")?.started));
const topOf = async (locator) => Math.round((await locator.boundingBox()).y);

tall(
  "the later choice plays on when the earlier one's frame arrives after it",
  async ({ page, site, archive, world }) => {
    await openHostPage(world, `<p>${linkTo(archive, "one")}</p><p>${linkTo(archive, "two")}</p>`);
    const release = site.hold(/embed.html/);
    await playKeys(page).first().click();
    await page.getByText("Starting", { exact: true }).waitFor();
    await until(() => site.requests.includes("embed.html"));
    site.hinder = null;
    await playKeys(page).last().click();
    const two = await frameOf(page, "two");
    await screenShows(two, "two");

    release();
    const one = await frameOf(page, "one");
    await hasStarted(one);
    assert.deepEqual([await isPaused(one), await isRunning(two)], [true, true]);
    await button(one, "Paused").click();
    await until(() => isPaused(two));
    await page.keyboard.press("a");
    await screenShows(one, /one\s+a/);
  },
);

tall("elements and plain frames take turns too, with no embed.js", SLOW, async ({ page, site, host }) => {
  const url = putTape(site, "game");
  const frame = `<iframe width="640" height="524" src="${site.url}embed.html?url=${url}&autoplay=0"></iframe>`;
  const element = (id) => `<ts-player id="${id}" src="${url}"></ts-player>`;
  const html = `<!doctype html><script type="module" src="${site.url}ts-player.js"></script>
<div style="display:grid;grid-template-columns:640px 640px">${element("a")}${element("b")}${frame}${frame}</div>`;
  await page.goto(host.put("page.html", html));
  const [, ...frames] = page.frames();
  const players = [[page, "#a"], [page, "#b"], ...frames.map((each) => [each, "ts-player"])];
  const running = async () => (await Promise.all(players.map(([where, id]) => isRunning(where, id)))).join();
  for (const [step, chosen] of [0, 1, 2, 3, 0, 2, 1, 3, 2].entries()) {
    const player = players[chosen][0].locator(players[chosen][1]);
    if (step % 2) await player.evaluate((player) => void player.play());
    else await player.getByRole("button", { name: /^(Play|Resume)$/ }).click();
    await until(async () => (await running()) === players.map((_, index) => index === chosen).join());
  }
});

test("of frames that start by themselves, each runs when it is reached", SLOW, async ({ page, site, host }) => {
  const frame = (name) =>
    `<iframe width="640" height="524" src="${site.url}embed.html?url=${putTape(site, name)}"></iframe>`;
  await page.goto(host.put("page.html", `<!doctype html>${frame("one")}${FILLER}${frame("two")}`));
  const [one, two] = [await frameOf(page, "one"), await frameOf(page, "two")];
  await Promise.all([hasStarted(one), hasStarted(two)]);
  assert.deepEqual([await isRunning(one), await isRunning(two)], [true, false]);
  await page.locator("iframe").last().scrollIntoViewIfNeeded();
  await until(async () => (await isRunning(two)) && !(await isRunning(one)));
});

for (const [what, path, tag] of [
  ["the frame's page", /embed.html/, {}],
  ["the player's script", /app\/ts-player/, SLOW],
  ["the rest of embed.js", /embed-stage/, {}],
] as const) {
  test(`if ${what} fails, there is a reason and Retry`, tag, async ({ page, site, archive, world }) => {
    await openHostPage(world, linkTo(archive, "game"));
    site.hinder = (asked) => (path.test(asked) ? 503 : undefined);
    await playKeys(page).dblclick();
    await page.getByText("The player could not be fetched").waitFor();
    site.hinder = null;
    await button(page, "Retry").click();
    await until(() =>
      page
        .frames()[1]
        ?.evaluate(() => document.querySelector("ts-player")?.started)
        .catch(() => {}),
    );
    await page.keyboard.press("a");
    await screenShows(page.frames()[1], /game\s+a/);
    assert.equal(await page.locator("iframe").count(), 1);
  });
}

for (const path of [/embed.html/, /embed-stage/]) {
  test(`if ${path.source} hangs, there is a reason and Retry`, SLOW, async ({ page, site, archive, world }) => {
    await page.clock.install();
    await openHostPage(world, linkTo(archive, "game"));
    site.hold(path);
    await playKeys(page).click();
    await page.getByText(path.test("embed.html") ? /^Starting$/ : "Starting…").waitFor();
    await page.clock.fastForward(15_000);
    await page.getByText("is not answering").waitFor();
    site.hinder = null;
    await button(page, "Retry").click();
    await screenShows(await frameOf(page, "game"), "game");
  });
}

test("a page's strict headers are met, or named", SLOW, async ({ page, site, archive, errors, world }) => {
  const isolated = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  await openHostPage(world, linkTo(archive, "game"), "", { ...isolated, "Referrer-Policy": "no-referrer" });
  await playKeys(page).click();
  await page.locator("iframe[credentialless]").waitFor();
  await screenShows(await frameOf(page, "game"), "game");

  const noFrames = { "Content-Security-Policy": `script-src ${new URL(site.url).origin}; frame-src 'none'` };
  await openHostPage(world, linkTo(archive, "game"), "", noFrames);
  await playKeys(page).click();
  await page.getByText("security policy allows no frame").waitFor();
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open in a tab" }).click();
  await screenShows(await opened, "game");
  assert.ok(errors.splice(0).every((error) => error.includes("frame-src")));
});

test("a server's own headers let its frame into an isolated page", SLOW, async ({ page, site, archive, world }) => {
  const embedder = { "Cross-Origin-Embedder-Policy": "require-corp" };
  Object.assign(site.headers, embedder, { "Cross-Origin-Resource-Policy": "cross-origin" });
  await openHostPage(world, linkTo(archive, "game"), "", { ...embedder, "Cross-Origin-Opener-Policy": "same-origin" });
  const frame = await press(playKeys(page));
  await screenShows(frame, "game");
  await page.keyboard.press("a");
  await screenShows(frame, /game\s+a/);
  assert.equal(await page.locator("iframe[credentialless]").count(), 0);
});

test("a small Play leaves its table as it is, and its game can be put away", async ({ page, site, host, archive }) => {
  const rows = ["one", "two", "three", "four"].map(
    (name) => `<tr><td>All about ${name}<td>${linkTo(archive, name).replace('class="tsplay"', "")}`,
  );
  const html = `<!doctype html><script type="module" data-auto src="${site.url}embed.js"></script>
<div style="transform:scale(.9);overflow:hidden"><table width="100%">${rows.join("")}</table></div>${FILLER}`;
  await page.goto(host.put("page.html", html));
  await playKeys(page).last().waitFor();
  const table = await page.locator("table").boundingBox();

  const one = await press(playKeys(page).first());
  await screenShows(one, "one");
  await page.keyboard.press("a");
  await screenShows(one, /one\s+a/);
  const { width, height } = await page.locator("iframe").boundingBox();
  assert.deepEqual([width, height, await page.locator("table").boundingBox()], [640, 524, table]);

  await screenShows(await press(playKeys(page).nth(1)), "two");
  assert.equal(await page.locator("iframe:visible").count(), 1);
  await button(page, "Close").dblclick();
  assert.equal(await page.locator("iframe:visible").count(), 0);
  await playKeys(page).first().click();
  await until(() => isRunning(one));
  await page.keyboard.press("b");
  await screenShows(one, /one\s+ab/);
  await page.evaluate(() => scrollTo(0, 600));
  await button(page, "Enlarge").waitFor();
});

test("a running picture stays in sight until it is closed", async ({ page, archive, world }) => {
  await openHostPage(world, `${linkTo(archive, "game")}${FILLER}<p id="end">End</p>`);
  const frame = await press(playKeys(page));
  await screenShows(frame, "game");
  const shown = page.locator("iframe");
  const inPlace = await shown.boundingBox();
  const scrollTo = async (top: number, width: number) => {
    await page.evaluate((top) => window.scrollTo(0, top), top);
    await until(async () => (await shown.boundingBox()).width === width);
  };

  await scrollTo(2000, 320);
  const { y, height } = await shown.boundingBox();
  assert.ok(y > 0 && y + height < page.viewportSize().height);
  await page.keyboard.press("a");
  await screenShows(frame, /game\s+a/);
  await button(frame, "More").waitFor({ state: "hidden" });
  await assertAccessible(page);
  await scrollTo(0, 640);
  assert.deepEqual(await shown.boundingBox(), inPlace);

  await scrollTo(2000, 320);
  const end = await topOf(page.locator("#end"));
  await button(page, "Close").click();
  await until(() => isPaused(frame));
  assert.deepEqual([await shown.isVisible(), await topOf(page.locator("#end"))], [false, end]);
  await playKeys(page).click();
  await until(() => isRunning(frame));
  await button(frame, "Pause").click();
  await until(() => isPaused(frame));
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)).then(() => window.scrollTo(0, 2000)));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  assert.equal((await shown.boundingBox()).width, 640, "a paused one stays behind");
});

test("a poster fits a table's cell and a sidebar", SLOW, async ({ page, site, host, archive }) => {
  const html = `<!doctype html><script type="module" src="${site.url}embed.js"></script>
<table width="500"><tr><td>Some words about it<td>${linkTo(archive, "one")}</table><aside style="width:220px">${linkTo(archive, "two")}</aside>`;
  await page.goto(host.put("page.html", html));
  await screenShows(await press(playKeys(page).last()), "two");
  const widthOf = async (selector) => (await page.locator(selector).boundingBox()).width;
  assert.deepEqual([await widthOf("table"), await widthOf("iframe")], [500, 220]);
  await button(page, "Enlarge").click();
  assert.equal(await widthOf("iframe"), 640);
  await button(page, "Shrink").click();
  assert.equal(await widthOf("iframe"), 220);
});

onPhone(
  "on a phone the game, its notes and the reader's place are a tap apart",
  async ({ page, context, archive, world }) => {
    const notes = "<h2>Controls</h2><p>Press 5 to go left and 8 to go right.</p>";
    await openHostPage(world, `${FILLER}${linkTo(archive, "game")}${notes}${FILLER}`);
    await playKeys(page).scrollIntoViewIfNeeded();
    const poster = page.locator(".tsplay-embed");
    const top = await topOf(poster);
    const frame = await press(playKeys(page));
    await screenShows(frame, "game");
    assert.deepEqual(await page.locator("iframe").boundingBox(), { x: 0, y: 44, width: 390, height: 620 });

    const swipe = { x: 195, y: 300, yDistance: -200, speed: 4000, gestureSourceType: "touch" } as const;
    await (await context.newCDPSession(page)).send("Input.synthesizeScrollGesture", swipe);
    assert.equal(await topOf(poster), top);

    await button(page, "Keys").tap();
    await page.getByRole("region", { name: "Notes" }).getByText("Press 5 to go left").waitFor();
    await until(() => isPaused(frame));
    await assertAccessible(page);
    await button(page, "Back to the game").tap();
    await until(() => isRunning(frame));

    await page.evaluate(() => scrollBy(0, 500));
    await button(page, "Shrink").tap();
    assert.equal(await topOf(poster), top);
    const small = await page.locator("iframe").boundingBox();
    assert.ok(small.width < 195 && (await isRunning(frame)));
    await page.touchscreen.tap(small.x + 40, small.y + 40);
    await button(page, "Shrink").waitFor();
    await button(page, "Close").tap();
    await until(() => isPaused(frame));
    assert.equal(await topOf(poster), top);
  },
);

onPhone(
  "a player that is closed while it loads stays closed",
  SLOW,
  async ({ page, context, site, archive, world }) => {
    await openHostPage(world, `<p>${linkTo(archive, "one")}</p><p>${linkTo(archive, "two")}</p>`);
    const release = site.hold(/embed.html/);
    await playKeys(page).first().tap();
    await button(page, "Close").tap();
    site.hinder = null;
    await playKeys(page).last().tap();
    const two = await frameOf(page, "two");
    await screenShows(two, "two");
    release();
    const one = await frameOf(page, "one");
    await hasStarted(one);
    assert.deepEqual([await isPaused(one), await isRunning(two)], [true, true]);
    assert.equal(await page.locator("iframe:visible").count(), 1);

    await page.setViewportSize({ width: 750, height: 340 });
    await button(two, "More").tap();
    const opened = context.waitForEvent("page");
    await two.getByRole("link", { name: "New tab" }).tap();
    await screenShows(await opened, "two");
  },
);

for (const zoom of ["", ",initial-scale=1"]) {
  onPhone(
    `a page that is wider than its phone gets a whole player${zoom}`,
    SLOW,
    async ({ page, site, host, archive }) => {
      const html = `<!doctype html><meta name="viewport" content="width=device-width${zoom}">
<script type="module" src="${site.url}embed.js"></script>${linkTo(archive, "game")}<pre>${"long ".repeat(30)}</pre>${FILLER}`;
      await page.goto(host.put("page.html", html));
      const frame = await press(playKeys(page));
      await screenShows(frame, "game");
      // In the pixels of the phone's own window.
      const edges = () =>
        page.locator("iframe").evaluate((frame) => {
          const { right, bottom, width } = frame.getBoundingClientRect();
          const { offsetLeft, offsetTop, scale } = visualViewport;
          return [width, right - offsetLeft, bottom - offsetTop].map((length) => Math.round(length * scale));
        });
      assert.deepEqual([await frame.evaluate("innerWidth"), await edges()], [390, [390, 390, 664]]);
      await button(page, "Shrink").tap();
      const [width, right, bottom] = await edges();
      assert.ok(width > 150 && right > 370 && right < 390 && bottom > 640 && bottom < 664, `${[width, right, bottom]}`);
    },
  );
}
