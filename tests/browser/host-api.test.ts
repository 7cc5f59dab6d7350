// Driving the player from another origin: by messages to its frame, and as an element of the page itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { screenShows, test, until } from "./support/fixtures.ts";
import { playKeys } from "./support/host.ts";
import { echoTape } from "./support/tape.ts";

test("the page that holds the frame can drive it, and no other", async ({ page, site, host, archive }) => {
  const url = archive.addZip("Game.zip", { "game.tap": echoTape("game") });
  host.put("other.html", "<title>Another frame of the page</title>");
  host.put("listen.js", "heard = []; onmessage = ({ data }) => heard.push(data);");
  await page.goto(
    host.put(
      "page.html",
      `<script src="listen.js"></script><iframe width="640" height="524" src="${site.url}embed.html?zip=Game.zip&autoplay=0"></iframe>
<iframe name="other" src="other.html"></iframe>`,
    ),
  );
  const heard = (field, value) =>
    until(() =>
      page.evaluate(([field, value]) => globalThis.heard.find((data) => data[field] === value), [field, value]),
    );
  let lastId = 0;
  const ask = async (command, value, tsplay = 1) => {
    const id = ++lastId;
    await page.evaluate((message) => frames[0].postMessage(message, "*"), { tsplay, id, command, value });
    const { result, error } = await heard("id", id);
    return error ?? result;
  };

  await heard("event", "ready");
  assert.deepEqual(await ask("status"), { status: "idle", paused: false, muted: false });
  assert.deepEqual([archive.requests, site.requests.filter((path) => /wasm|rom/.test(path))], [[], []]);
  await ask("play");
  assert.equal((await heard("event", "start")).detail.title, "game");

  await page.frame("other").evaluate(() => parent.frames[0].postMessage({ tsplay: 1, command: "pause" }, "*"));
  await ask("type", "{WAIT 1}hi");
  await until(async () => /game\s+hi/.test(await ask("screenText")));

  assert.match(await ask("pause", undefined, 2), /version 1/);
  assert.match(await ask("constructor"), /no command/);
  await ask("mute", true);
  await ask("pause");
  const { paused, muted } = await ask("status");
  assert.deepEqual([paused, muted], [true, true]);

  assert.equal(await ask("load", { text: "10 PRINT nothing" }), true);
  assert.equal((await heard("event", "report")).detail.text, "Variable not found");
  assert.equal(await ask("load", { url, member: "gone.tap" }), false);
  assert.match((await heard("event", "error")).detail.message, /gone\.tap/);
});

test("a frame that is sandboxed to scripts alone still plays", async ({ page, site, host, archive }) => {
  archive.addZip("Game.zip", { "game.tap": echoTape("game") });
  const src = `${site.url}embed.html?zip=Game.zip`;
  await page.goto(
    host.put("page.html", `<iframe sandbox="allow-scripts" width="640" height="524" src="${src}"></iframe>`),
  );
  await screenShows(page.frames()[1], "game");
});

test("the frame plays where the host drops .html from addresses", async ({ page, site, archive }) => {
  archive.addZip("Game.zip", { "game.tap": echoTape("game") });
  const address = site.put("embed", readFileSync(join(site.folder, "embed.html")), { "Content-Type": "text/html" });
  await page.goto(`${address}?zip=Game.zip`);
  await screenShows(page, "game");
});

test("two elements work side by side in another origin's page", async ({ page, site, host, archive }) => {
  const { origin } = new URL(site.url);
  const policy =
    `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; worker-src ${origin} blob:; ` +
    `connect-src ${origin} https://archive.org https://*.archive.org`;
  const url = archive.addZip("Two.zip", { "a.tap": echoTape("first"), "b.tap": echoTape("second") });
  const html = `<!doctype html><script type="module" src="${site.url}ts-player.js"></script>
<table><tr><td width="500"><ts-player id="a" src="${url}" member="a.tap" autoplay></ts-player>
<td width="500"><ts-player id="b" src="${url}#b.tap"></ts-player></table>`;
  await page.goto(host.put("page.html", html, { "Content-Security-Policy": policy }));
  await screenShows(page, "first", "#a");
  await playKeys(page).click();
  await screenShows(page, "second", "#b");
  await page.keyboard.press("k");
  await screenShows(page, /^k/m, "#b");
  assert.match(await screenShows(page, "first", "#a"), /first\s*$/);
  assert.equal(site.requests.filter((path) => path.endsWith(".wasm")).length, 1);
});
