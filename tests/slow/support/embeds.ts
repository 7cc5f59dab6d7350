// The main paths of an embed, for a browser that only a plain driver can work.

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { until } from "../../browser/support/browser.ts";
import { FILLER, putTape } from "../../browser/support/host.ts";

export interface Driver {
  goTo(url: string): Promise<unknown>;
  /** Gives an expression's value in the page, waiting for any promise. */
  evaluate(expression: string): Promise<unknown>;
  /** A real click on the element that an expression gives, in the page or in one of its frames. */
  click(expression: string, frame?: number): Promise<unknown>;
  /** A real key, for whatever has the focus. */
  press(key: string): Promise<unknown>;
  /** The text of the screen in the newest tab. */
  screenOfNewTab(): Promise<string>;
}

const LISTING = '10 PRINT "listed"\n20 PAUSE 0\n30 PRINT "on"\n40 GO TO 20';

export async function useEmbeds({ goTo, evaluate, click, press, screenOfNewTab }: Driver, { site, host }) {
  const links = ["one", "two"].map((name) => `<p><a class="tsplay" href="${putTape(site, name)}">${name}</a></p>`);
  const html = `<!doctype html><script type="module">import { send } from "${site.url}embed.js"; window.send = send;</script>
<div style="display:grid;grid-template-columns:1fr 1fr">${links.join("")}</div>${FILLER}
<dl><dt>Platform(s)<dd>TS 2068</dl><pre class="tsplay-listing">${LISTING}</pre>${FILLER}`;
  const poster = (index: number) => `document.querySelectorAll(".tsplay-embed")[${index}]`;
  const frame = (index: number) => `${poster(index)}.querySelector("iframe")`;
  const button = (index: number, name: string) =>
    `[...(${poster(index)}?.shadowRoot.querySelectorAll("button") ?? [])].find((each) => each.textContent === "${name}" && each.offsetWidth)`;
  const send = (index: number, command: string, value?) =>
    evaluate(`send(${frame(index)}, "${command}", ${JSON.stringify(value)})`);
  const shows = (index: number, wanted: RegExp) =>
    until(
      async () => wanted.test(await send(index, "screenText")),
      () => `player ${index} to show ${wanted}`,
    );
  const isPaused = async (index: number) => (await send(index, "status")).paused;
  const isSo = (expression: string) =>
    until(
      () => evaluate(expression),
      () => expression,
    );
  await goTo(host.put("embeds.html", html, { "Cross-Origin-Opener-Policy": "same-origin" }));

  await test.step("a frame that fails gives a reason, and Retry starts it with the keys", async () => {
    site.hinder = (path) => (path === "embed.html" ? 503 : undefined);
    await click(button(0, "Play"));
    await isSo(`!!${button(0, "Retry")}`);
    site.hinder = null;
    await click(button(0, "Retry"));
    await shows(0, /one/);
    await press("a");
    await shows(0, /one\s+a/);
  });

  await test.step("the last choice wins, though its tape comes first", async () => {
    const release = site.hold(/late/);
    const load = `void send(${frame(0)}, "load", { url: "${putTape(site, "late")}" })`;
    await evaluate(`${load}, void send(${frame(0)}, "type", "b")`);
    await click(button(1, "Play"));
    await shows(1, /two/);
    release();
    await send(0, "screenText");
    assert.deepEqual([await isPaused(0), await isPaused(1)], [true, false]);
    await send(0, "play");
    await shows(0, /late\s+b/);
    assert.equal(await isPaused(1), true);
  });

  await test.step("a picture stays in sight, is put away, and comes back with its game", async () => {
    await evaluate("scrollTo(0, 1500)");
    await isSo(`${frame(0)}.offsetWidth <= 320 && ${frame(0)}.getBoundingClientRect().top > 0`);
    await send(0, "type", "c");
    await shows(0, /late\s+bc/);
    await click(button(0, "Close"));
    await until(() => isPaused(0));
    assert.equal(await evaluate("scrollY"), 1500);
    await click(button(0, "Play"));
    // It runs, and so takes keys, only once its frame has been painted again.
    await send(0, "type", "d");
    await shows(0, /late\s+bcd/);
    await press("e");
    await shows(0, /late\s+bcde/);
  });

  await test.step("a listing runs, and lights", async () => {
    await click(button(2, "Run"));
    await shows(2, /listed/);
    await evaluate('document.querySelector("pre").scrollIntoView()');
    await isSo('[...CSS.highlights.get("tsplay-line")].join() === "20 PAUSE 0"');
    await click(button(2, "Close"));
  });

  await test.step("Open in a tab carries the game", async () => {
    await evaluate("scrollTo(0, 0)");
    await isSo(`${frame(0)}.offsetWidth > 320`);
    await click('document.querySelector("a[slot=actions]")', 0);
    await until(async () => /late\s+bcde/.test(await screenOfNewTab()));
  });
}
