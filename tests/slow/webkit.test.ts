// The main paths in WebKit, the engine of Safari and of every browser on an iPhone. This is Debian's WebKitGTK.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { root } from "../../scripts/lib/project.mjs";
import { until } from "../browser/support/fixtures.ts";
import { startOrigins } from "../browser/support/origins.ts";
import { addPelmanism } from "../browser/support/pelmanism.ts";
import { echoTape } from "../browser/support/tape.ts";
import { pack } from "../support/command.ts";
import { needRoms } from "../support/shared.ts";
import { type Driver, useEmbeds } from "./support/embeds.ts";
import { afterwards, freePort, needDebian, start, stopAll } from "./support/system.ts";

const SCREEN = 'return document.querySelector("ts-player")?.screenText?.() ?? ""';

async function startWebKit(proxy: string) {
  const [port, display] = [await freePort(), `:${await freePort()}`];
  start("Xvfb", [display, "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
  // Whatever is not on loopback goes to a proxy that is no proxy, so nothing leaves this machine.
  const proxies = { http_proxy: proxy, https_proxy: proxy, no_proxy: "127.0.0.1,localhost" };
  start("WebKitWebDriver", [`--port=${port}`], { env: { ...process.env, ...proxies, DISPLAY: display } });
  const send = async (path, body?, method = body ? "POST" : "GET") => {
    const answer = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await answer.json();
    assert.ok(answer.ok, value?.message);
    return value;
  };
  const library = readdirSync("/usr/lib").find((name) => name.endsWith("-linux-gnu"));
  const binary = `/usr/lib/${library}/webkit2gtk-4.1/MiniBrowser`;
  const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary, args: ["--automation"] } } };
  const { sessionId } = await until(() => send("", { capabilities }).catch(() => null));
  return (path, body?, method?) => send(`/${sessionId}${path}`, body, method);
}

test.afterEach(stopAll);

test("in WebKit", async () => {
  needRoms();
  needDebian("webkit2gtk-driver", "xvfb");
  const origins = await startOrigins();
  const { site, host, archive } = origins.reset();
  site.put("settings.js", `export default { mirror: "${origins.mirrorUrl}" };`);
  afterwards(() => origins.close());
  const driver = await startWebKit(host.url);
  afterwards(() => driver("", undefined, "DELETE"));
  await driver("/window/rect", { width: 1280, height: 860 });

  const evaluate = (script) => driver("/execute/sync", { script, args: [] });
  const find = async (script) => Object.values(await until(() => evaluate(`return ${script}`)))[0];
  const click = async (script) => driver(`/element/${await find(script)}/click`, {});
  const press = (value) => {
    const actions = [
      { type: "keyDown", value },
      { type: "pause", duration: 80 },
      { type: "keyUp", value },
    ];
    return driver("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  };
  const shows = async (wanted: RegExp) => {
    let text = "";
    const read = async () => {
      text = await evaluate(SCREEN);
      return wanted.test(text);
    };
    await until(read, () => `the screen to show ${wanted}. It shows:\n${text}`);
  };
  const picture = async (name) =>
    writeFileSync(join(root, `build/webkit-${name}.png`), await driver("/screenshot"), "base64");
  const openFrame = async (body) => {
    const html = `<!doctype html><script type="module" src="${site.url}embed.js"></script>${body}`;
    await driver("/url", { url: host.put(`page${body.length}.html`, html) });
    await click('document.querySelector(".tsplay-embed")?.shadowRoot.querySelector("button")');
    await driver("/frame", { id: await until(() => evaluate('return document.querySelector("iframe")')) });
  };

  await test.step("Pelmanism's link reaches its title and takes a key", async () => {
    await driver("/url", { url: site.url + addPelmanism(archive).query });
    await shows(/PRESS ANY KEY/);
    await picture("link");
    await press(" ");
    await shows(/SORTING/);
  });

  await test.step("Continue has the last move after a reload", async () => {
    await driver("/url", { url: `${site.url}?url=${site.put("echo.tap", echoTape("echo"))}` });
    await shows(/echo/);
    await press("x");
    await shows(/^x/m);
    // WebKit drops what a page writes to IndexedDB as it unloads. With no timers, only the journal has the next key.
    await evaluate("globalThis.setTimeout = () => 0");
    await press("y");
    await shows(/^xy/m);
    await driver("/refresh", {});
    await click('document.querySelector("ts-player").shadowRoot?.querySelector(".notice .link")');
    await shows(/^xy/m);
  });

  await test.step("a listing in a link runs, in the full build", async () => {
    await driver("/url", { url: `${site.url}#basic=${pack('10 PRINT "sum ";2+3')}` });
    await shows(/sum 5/);
  });

  await test.step("a page's listing runs", async () => {
    await openFrame('<pre class="tsplay-listing" data-machine="ts1500">10 PRINT "ROM ";PEEK 0</pre>');
    await shows(/ROM 211/);
    await driver("/frame", { id: null });
    await picture("listing");
  });

  const plain: Driver = {
    goTo: (url) => driver("/url", { url }),
    evaluate: (expression) => evaluate(`return ${expression}`),
    async click(expression, frame) {
      if (frame !== undefined) await driver("/frame", { id: frame });
      await click(expression);
      await driver("/frame", { id: null });
    },
    press,
    async screenOfNewTab() {
      await driver("/window", {
        handle: (await driver("/window/handles")).findLast((handle) => handle !== first) ?? first,
      });
      return evaluate(SCREEN);
    },
  };
  const first = await driver("/window");
  await useEmbeds(plain, { site, host });
});
