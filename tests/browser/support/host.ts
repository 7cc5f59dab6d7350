// Pages of someone else's site that carry embed.js.

import type { Frame, Locator, Page } from "@playwright/test";
import { until, type World } from "./browser.ts";
import { echoTape } from "./tape.ts";

export const CORS = { "Access-Control-Allow-Origin": "*" };
export const FILLER = "<p>Words</p>".repeat(100);

export function linkTo(archive, name: string) {
  const url = archive.addZip(`${name} (1984)(TS2068).zip`, { [`${name}/${name}.tap`]: echoTape(name) });
  return `<a class="tsplay" href="${url}" data-member="${name}/${name}.tap">${name}</a>`;
}

export const isPaused = (frame: Frame) => frame.evaluate(() => document.querySelector("ts-player").paused);

export const isRunning = (where: Frame | Page, selector = "ts-player") =>
  where.evaluate((selector) => !!document.querySelector(selector)?.ui?.runner.running, selector);

/** The text of the page's own listing that is lit. */
export const litText = (page: Page) => page.evaluate(() => [...(CSS.highlights.get("tsplay-line") ?? [])].join());

export const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** Markup that would add an `<img id=injected>` to any page that took it for HTML. */
export const HOSTILE = `"'><img id=injected src=x>`;

/** Opens a page whose policy allows our script, our frame and pictures, and nothing else. */
export async function openHostPage({ page, site, host }: World, body: string, scriptAttributes = "", headers = {}) {
  const { origin } = new URL(site.url);
  const policy =
    `default-src 'none'; script-src ${origin}; frame-src ${origin}; style-src ${origin}; img-src 'self'; ` +
    "require-trusted-types-for 'script'";
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="${site.url}embed.css">
<script type="module" ${scriptAttributes} src="${site.url}embed.js"></script>${body}`;
  await page.goto(host.put("page.html", html, { "Content-Security-Policy": policy, ...headers }));
}

export const playKeys = (page: Page) => page.getByRole("button", { name: "Play", exact: true });

export const runKeys = (page: Page) => page.getByRole("button", { name: "Run", exact: true });

/** Presses a poster's key, and gives the frame that it opens. */
export async function press(key: Locator) {
  const before = key.page().frames();
  await key.click();
  return until(() =>
    key
      .page()
      .frames()
      .find((frame) => !before.includes(frame) && frame.url().includes("embed.html")),
  );
}

/** Serves a tape that greets with `name` and echoes keys, to pages of any origin. */
export const putTape = (site, name: string) => site.put(`${name}.tap`, echoTape(name), CORS);
