// Holding up: traps, our own files failing, hostile links, impatient visitors and long visits.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { screenShows, test, until } from "./support/fixtures.ts";
import { button, COUNTER, ECHO, isStored, onPlayer, openListing, openPanel, openPrompt } from "./support/player.ts";
import { echoTape } from "./support/tape.ts";

const alert = (page) => page.getByRole("alert").innerText();

/** Puts the exports of the page's newest instance in `globalThis.wasm`. */
function exposeWasm(page) {
  return page.addInitScript(() => {
    const real = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...values) => {
      const instance = await real(...values);
      globalThis.wasm = instance.exports;
      return instance;
    };
  });
}

/**
 * Uses up the wasm's memory, so that the next thing that it allocates is a real trap.
 * A button to `press` is pressed in the same task, before a save in the background can trap first.
 */
function exhaustMemory(page, press = null) {
  return page.evaluate((press) => {
    const { memory, __wbindgen_malloc: malloc } = globalThis.wasm;
    memory.grow(2 ** 16 - memory.buffer.byteLength / 2 ** 16);
    for (let size = 2 ** 20; size >= 1; size /= 2) {
      try {
        for (;;) malloc(size, 1);
      } catch {}
    }
    press?.click();
  }, press);
}

test("after a wasm trap the page says so, and restarts with the last save on offer", async ({ page, world }) => {
  await exposeWasm(page);
  await openListing(world, COUNTER, "COUNT 0");
  await page.keyboard.press("8");
  await screenShows(page, "COUNT 1");
  await button(page, "Pause").click();
  await button(page, "Resume").click();
  await exhaustMemory(page);
  assert.match(await alert(page), /emulator stopped/);
  await button(page, "Retry").click();
  await button(page, "Continue").click();
  await screenShows(page, "COUNT 1");
  await page.keyboard.press("8");
  await screenShows(page, "COUNT 2");
});

test("a trap in a command to the paused player is shown too", async ({ page, world }) => {
  await exposeWasm(page);
  await openListing(world, COUNTER, "COUNT 0");
  await button(page, "Pause").click();
  await exhaustMemory(page, await button(page, "Rewind").elementHandle());
  assert.match(await alert(page), /emulator stopped/);
});

test("when our own wasm is cut half way, the page says so and Retry plays", async ({ page, site }) => {
  const tape = site.put("game.tap", echoTape("game"));
  const listing = site.put("echo.bas", ECHO);
  for (const [url, shows] of [
    [tape, "game"],
    [listing, "READY"],
  ]) {
    site.cut = /\.wasm$/;
    await page.goto(`${site.url}?url=${url}`);
    assert.match(await alert(page), /could not be downloaded/);
    site.cut = null;
    await button(page, "Retry").click();
    await screenShows(page, shows);
  }
});

test("a part of the player that cannot be fetched is explained, and the game goes on", async ({
  page,
  site,
  world,
}) => {
  await openListing(world, ECHO, "READY");
  site.cut = /app\/(filmstrip|share)/;
  for (const name of ["Rewind", "Share"]) {
    await button(page, name).click();
    await page.getByText("could not be downloaded").waitFor();
    await button(page, "Dismiss").click();
  }
  await page.keyboard.press("a");
  await screenShows(page, /READY\s+a/);
});

test("a page whose scripts do not load says what it needs", async ({ page, site }) => {
  for (const name of readdirSync(join(site.folder, "app"))) if (name.endsWith(".js")) site.put(`app/${name}`, null);
  await page.goto(site.url);
  await page.getByText("web server").waitFor();
});

test("a host's policy that forbids WebAssembly is named", async ({ page, site, host, errors }) => {
  const { origin } = new URL(site.url);
  const html = `<script type="module" src="${site.url}ts-player.js"></script><ts-player autoplay></ts-player>`;
  await page.goto(host.put("page.html", html, { "Content-Security-Policy": `script-src ${origin}` }));
  assert.match(await alert(page), /WebAssembly.*wasm-unsafe-eval/s);
  errors.length = 0;
});

test("a picture that the browser has thrown away is drawn again", async ({ page, world }) => {
  await openListing(world, '10 PRINT "STILL": PAUSE 0', "STILL");
  await onPlayer(page, (player) => player.pause());
  const border = await onPlayer(page, (player) => {
    const canvas = player.shadowRoot.querySelector("canvas");
    canvas.getContext("2d").reset();
    canvas.dispatchEvent(new Event("contextrestored"));
    return canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0];
  });
  assert.ok(border > 100);
});

test("a link opens nothing but http(s), and no address with a password", async ({ page, site, host }) => {
  const secret = host.put("game.tap", echoTape("game")).replace("//", "//me:secret@");
  for (const [url, message] of [
    ["data:,10 PRINT 1", /only open http/],
    [secret, /user name or a password/],
  ]) {
    await page.goto(`${site.url}?url=${encodeURIComponent(url)}`);
    assert.match(await alert(page), message);
    await page.goto(`${site.url}embed.html?autoplay=0&poster=${encodeURIComponent(url)}`);
    await button(page, "Play").waitFor();
    assert.equal(await page.locator("img").count(), 0);
  }
  assert.deepEqual(host.requests, []);
});

test("a link that inflates without end is refused in little memory", async ({ page, site }) => {
  await exposeWasm(page);
  // Each piece is a megabyte and no last block, so together they make 300 MB, and still promise more.
  const piece = deflateRawSync(Buffer.alloc(2 ** 20, "1"), { finishFlush: 3 });
  const bomb = Buffer.concat(Array(300).fill(piece)).toString("base64url");
  const tape = site.put("game.tap", echoTape("game"));
  for (const link of [`#basic=${bomb}`, `?url=${tape}#state=${bomb}`]) {
    await page.goto(site.url + link);
    assert.match(await alert(page), /link/);
    assert.ok((await page.evaluate(() => globalThis.wasm.memory.buffer.byteLength)) < 2 ** 27);
  }
  assert.ok(await onPlayer(page, (player, tape) => player.load(tape), tape));
});

test("of rapid clicks on different programs the last wins, whichever arrives first", async ({
  page,
  site,
  archive,
}) => {
  const names = ["one", "two", "three"];
  archive.addZip("Club.zip", Object.fromEntries([...names, "start"].map((name) => [`${name}.tap`, echoTape(name)])));
  await page.goto(`${site.url}?zip=Club.zip&file=start.tap`);
  await screenShows(page, "start");
  await openPanel(page, "About");
  archive.fail({ body: "stall", only: /(one|two)\.tap/ });
  for (const name of names) {
    await page.getByRole("button", { name: `${name}.tap` }).click();
    await until(() => archive.requests.some((path) => path.endsWith(`${name}.tap`)));
  }
  archive.release();
  await screenShows(page, "three");
  await page.keyboard.press("a");
  await screenShows(page, /three\s+a/);
  assert.match(page.url(), /file=three\.tap$/);
  await page.goBack();
  await screenShows(page, "start");
});

test("after 200 tapes in a row, nothing has grown but the states that Undo keeps", { tag: "@slow" }, async ({
  page,
  context,
  site,
  world,
}) => {
  await exposeWasm(page);
  // Without a graphics card, painting a large window would take most of the time.
  await page.setViewportSize({ width: 320, height: 480 });
  await openPrompt(world, "?keyboard=1");
  await openPanel(page, "Tape");
  const tapes = Array.from({ length: 200 }, (_, index) => site.put(`${index}.tap`, echoTape(`tape${index}`)));
  const client = await context.newCDPSession(page);
  const openAll = async (player, tapes) => {
    for (const [index, tape] of tapes.entries()) {
      if (!(await player.load(tape))) throw new Error(`${tape} did not start`);
      // A program that was played is saved when it is left.
      if (index % 5 === 0) player.type("a");
    }
    // Running, it would fill the minute that rewind keeps.
    player.pause();
  };
  const use = async () => {
    // Each read waits behind the writes that are still queued.
    for (const store of ["copies", "copy-times", "recent", "work"]) await isStored(page, store);
    await client.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await client.send("Memory.getDOMCounters");
    const { usedSize, backingStorageSize } = await client.send("Runtime.getHeapUsage");
    const wasm = await page.evaluate(() => globalThis.wasm.memory.buffer.byteLength);
    return { nodes, listeners: jsEventListeners, heap: usedSize, buffers: backingStorageSize, wasm };
  };
  await onPlayer(page, openAll, tapes.slice(0, 40));
  const early = await use();
  await onPlayer(page, openAll, tapes.slice(40));
  assert.equal(await onPlayer(page, (player) => player.programTitle), "199");
  // Each further tape may add one state of 49 kB, and less than one node, one listener or 6 kB of objects.
  const allowances = Object.entries({ nodes: 80, listeners: 40, heap: 1e6, buffers: 160 * 60e3, wasm: 2e6 });
  let late: typeof early;
  const flat = async () => {
    late = await use();
    return allowances.every(([name, allowance]) => late[name] - early[name] < allowance);
  };
  await until(flat, () => `${JSON.stringify(late)} to come back to ${JSON.stringify(early)}`);
});

test("a paused player runs no script, even with the listing open", async ({ page, world }) => {
  await page.clock.install();
  await openListing(world, COUNTER, "COUNT 0");
  await openPanel(page, "Listing");
  await page.locator(".current").waitFor();
  await button(page, "Pause").click();
  await onPlayer(page, ({ core }) => {
    const use = core.use.bind(core);
    globalThis.looks = 0;
    core.use = (work) => ++globalThis.looks && use(work);
    // A search that was under way may still hand in what it found.
    const forgive = () => globalThis.looks--;
    use((emulator) => Object.assign(emulator, { noteControls: forgive, noteWait: forgive }));
  });
  await page.clock.runFor(5000);
  assert.equal(await page.evaluate(() => globalThis.looks), 0);
  await button(page, "Resume").click();
  await until(() => page.evaluate(() => globalThis.looks > 0));
});
