// embed.js and embed.html on another site's pages.

import assert from "node:assert/strict";
import { assertAccessible, screenShows, test, until } from "./support/fixtures.ts";
import { escapeHtml, FILLER, HOSTILE, linkTo, openHostPage, playKeys, press } from "./support/host.ts";
import { echoTape } from "./support/tape.ts";

test("twenty posters cost one script, and the page never moves", async ({ page, site, archive, world }) => {
  const links = Array.from({ length: 20 }, (_, index) => `<p>${linkTo(archive, `game${index}`)}</p>`);
  await openHostPage(world, `${links.join("")}<p id="end">End</p>`);
  await until(async () => (await playKeys(page).count()) === 20);
  // The settings say whether a catalogue has the pictures that these lack.
  await until(() => site.requests.length === 3);
  assert.deepEqual([site.requests.toSorted(), archive.requests], [["embed.css", "embed.js", "settings.js"], []]);
  const end = () => page.locator("#end").evaluate((element) => element.offsetTop);
  const atRest = await end();

  await screenShows(await press(playKeys(page).nth(7)), "game7");
  assert.equal(await end(), atRest);
  assert.ok(archive.requests.every((path) => path.includes("game7")));

  site.put("embed.js", null);
  await page.reload();
  assert.equal(await end(), atRest, "embed.css holds the same space before the script runs");
});

test.extend({ javaScriptEnabled: false })(
  "without script the link still downloads",
  async ({ archive, page, world }) => {
    await openHostPage(world, linkTo(archive, "game"));
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("game").click()]);
    assert.match(download.url(), /game.*\.zip$/);
  },
);

test("Play gives the frame the keys and the sound, and the page keeps its own keys", async ({
  page,
  context,
  archive,
  world,
}) => {
  await context.addInitScript(() => {
    globalThis.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        globalThis.audio = this;
      }
    };
  });
  await openHostPage(world, `<input aria-label="Search"><p id="words">Words</p>${linkTo(archive, "game")}${FILLER}`);
  const frame = await press(playKeys(page));
  await screenShows(frame, "game");
  await page.keyboard.press("a");
  await screenShows(frame, /^a/m);
  await until(() => frame.evaluate(() => globalThis.audio?.state === "running"));

  await page.getByLabel("Search").pressSequentially("xy");
  assert.equal(await page.getByLabel("Search").inputValue(), "xy");
  await frame.getByRole("application").click();
  await page.keyboard.press("b");
  await screenShows(frame, /^ab/m);

  for (const [key, full] of [
    ["c", true],
    ["d", false],
  ]) {
    await frame.getByRole("button", { name: full ? "Full" : "Exit" }).click();
    await until(async () => (await frame.evaluate(() => document.fullscreenElement !== null)) === full);
    await page.keyboard.press(key);
    await screenShows(frame, new RegExp(`^ab.?${key}`, "m"));
  }

  await page.locator("#words").click();
  await page.keyboard.press("Space");
  await until(() => page.evaluate(() => scrollY > 0));
});

test("data-auto finds the archive's links, TSRun's and listings, and nothing else", async ({
  page,
  archive,
  world,
}) => {
  const zip = archive.addZip("Two (1984)(TS2068).zip", { "a.tap": echoTape("first"), "b.tap": echoTape("second") });
  await openHostPage(
    world,
    `<a href="https://example.org/TSRun/?url=">A template with no download</a>
<p>You can <a href="${zip}">download it</a>, or use
<a href="https://example.org/TSRun/?url=${encodeURIComponent(`${zip}#b.tap`)}">TSRun</a>.</p>
<a href="https://archive.org/download/magazine/scans.zip">Scans</a> <a href="other.zip">Other</a>
<a href="https://example.org/submit/?url=https://example.org/page">Share</a> <a class="tsplay" href="javascript:1">No</a>
<pre>10 LD A,5\n20 RET</pre><pre><code>10 LET a=6<br>20 PRINT "is ";a*7</code></pre>`,
    "data-auto",
  );
  await until(async () => (await page.locator(".tsplay-embed").count()) === 2);
  assert.equal(await page.locator(".tsplay-embed:not(.tsplay-small)").count(), 1);
  await assertAccessible(page);
  await screenShows(await press(playKeys(page).first()), "second");
  await screenShows(await press(page.getByRole("button", { name: "Run", exact: true })), "is 42");
  const { y, height } = await page.locator("iframe").last().boundingBox();
  assert.ok(y + height <= page.viewportSize().height + 1, "the whole player is brought into view");
});

test("an embed plays with storage denied, and hostile names stay text", async ({ page, context, archive, world }) => {
  await context.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
      const get = () => {
        throw new DOMException("Denied", "SecurityError");
      };
      Object.defineProperty(globalThis, name, { get });
    }
  });
  const url = archive.addZip(`${HOSTILE}.zip`, { [`${HOSTILE}.tap`]: echoTape("game", "<img id=i>") });
  const hostile = escapeHtml(HOSTILE);
  await openHostPage(world, `<a class="tsplay" href="${url}" data-member="${hostile}.tap">${hostile}</a>`);
  await page.getByRole("group", { name: HOSTILE }).waitFor();
  const frame = await press(playKeys(page));
  await screenShows(frame, "game");
  await assertAccessible(frame);
  for (const where of [page, frame]) assert.equal(await where.locator("img[id]").count(), 0);
});

test("the example page plays its program and runs its listing", async ({ page, site }) => {
  await page.goto(`${site.url}example.html`);
  await assertAccessible(page);
  await screenShows(await press(playKeys(page)), "Two players");
  const frame = await press(page.getByRole("button", { name: "Run", exact: true }));
  for (const speed of ["Speed", "2×", "4×"]) await frame.getByRole("button", { name: speed }).click();
  await screenShows(frame, "0 OK, 90:1");
});

test("data-auto runs a listing on the machine that its page is tagged with", { tag: "@slow" }, async ({
  page,
  world,
}) => {
  // The first byte of the ROM tells the two families apart, and the TS1500 differs from the TS1000 at 0x0004.
  for (const [tags, shown] of [
    ["model-ts-1500", "ROM 211 128"],
    ["tag-ts1000", "ROM 211 127"],
    ["tag-zx81", "ROM 211 127"],
    ["tag-1500 tag-top-1000-games", "ROM 243 255"],
  ]) {
    await openHostPage(
      world,
      `<article class="${tags}"><pre>10 PRINT "ROM ";PEEK 0;" ";PEEK 4</pre></article>`,
      "data-auto",
    );
    await screenShows(await press(page.getByRole("button", { name: "Run" })), shown);
  }
});

test("data-auto takes a picture that is named after the program, and not a site's default", async ({
  archive,
  page,
  world,
}) => {
  const url = archive.addZip("Road Race (1984).zip", { "a.tap": "" });
  for (const [picture, count] of [
    ["site-logo.png", 0],
    ["road-race-2.png", 1],
  ]) {
    await page.route(`**/${picture}`, () => {});
    await openHostPage(
      world,
      `<meta property="og:image" content="${picture}"><a href="${url}">Download</a>`,
      "data-auto",
    );
    await playKeys(page).waitFor();
    assert.equal(await page.locator(".tsplay-embed img").count(), count);
  }
});
