// The player in the boxes and under the headers that other people's pages have.

import assert from "node:assert/strict";
import type { Frame, Locator, Page } from "@playwright/test";
import { expect, PHONE, screenShows, test, until, type World } from "./support/fixtures.ts";
import { activity, button, onPlayer, openPanel, statusIs } from "./support/player.ts";
import { echoTape } from "./support/tape.ts";
import { arrow, fingers, pretend } from "./support/touch.ts";

const SLOW = { tag: "@slow" };
const HEAD = '<!doctype html><meta name="viewport" content="width=device-width"><body style="margin:0">';
const FILLER = "<p>Words</p>".repeat(60);

/** A page of another site, with the element. `GAME` stands for the address of a tape. */
async function openPage({ page, site, host }: World, body: string, headers = {}) {
  site.headers["Access-Control-Allow-Origin"] = "*";
  const script = `<script type="module" src="${site.url}ts-player.js"></script>`;
  const html = HEAD + script + body.replaceAll("GAME", site.put("game.tap", echoTape("game")));
  await page.goto(host.put("page.html", html, headers));
}

async function openFrame(world: World, attributes: string, headers = {}) {
  await openPage(world, `<iframe src="${world.site.url}embed.html?url=GAME" ${attributes}></iframe>`, headers);
  const frame = await until(() => world.page.frames()[1]);
  await screenShows(frame, "game");
  return frame;
}

const widthOf = async (locator: Locator) => (await locator.boundingBox()).width;

/** Those that lie partly outside the player, or are too narrow to press. */
const cutOff = (locator: Locator) =>
  locator.evaluateAll((all) => {
    const box = document.querySelector("ts-player").getBoundingClientRect();
    const isCut = ({ left, right, top, bottom, width }) =>
      width < 24 || left < box.left - 1 || right > box.right + 1 || top < box.top - 1 || bottom > box.bottom + 1;
    return all.filter((each) => isCut(each.getBoundingClientRect())).map((each) => each.textContent.trim());
  });

test("it fills a scaled, zoomed or animated box, and keeps its size where nothing gives it one", async ({
  page,
  world,
}) => {
  const player = (id: string, style = "") => `<ts-player id="${id}" style="${style}"></ts-player>`;
  await openPage(
    world,
    `<style>@keyframes grow { from { transform: scale(0.2) } }</style>
<div style="transform:scale(0.5)">${player("half")}</div><div style="zoom:1.5">${player("zoomed")}</div>
<div style="animation:grow 1s paused">${player("grown")}</div>
<table><tr><td>Name<td>${player("cell")}</table><div style="display:flex">Name${player("flex")}</div>
${player("inline", "display:inline-block")}<table style="width:300px"><tr><td>Name<td>${player("squeezed")}</table>`,
  );
  await page.locator("#grown .picture[style]").waitFor();
  await page.evaluate(() => document.getAnimations()[0].finish());
  for (const [id, width] of Object.entries({ half: 320, zoomed: 960, grown: 640, cell: 640, flex: 640, inline: 640 }))
    await expect.poll(() => widthOf(page.locator(`#${id} .picture`)), id).toBeCloseTo(width, 0);
  assert.equal(await widthOf(page.locator("table").last()), 300);
});

for (const style of ["transform:scale(0.6);transform-origin:0 0", "zoom:0.6"]) {
  test.extend(PHONE)(
    `a finger finds the screen's options and the pad under ${style}`,
    SLOW,
    async ({ page, world }) => {
      await openPage(world, `<div style="${style};width:390px"><ts-player src="GAME" autoplay></ts-player></div>`);
      await screenShows(page, "game");
      // In the frame's 640 by 240 pixels.
      await pretend(page, { kind: "menu", keys: [{ key: "Y", name: "Y", spot: [480, 180, 32, 8] }] });
      await page.locator("ts-spots:defined").waitFor({ state: "attached" });
      const { x, y, width, height } = await page.locator(".glass canvas").boundingBox();
      await page.touchscreen.tap(x + (width * 496) / 640, y + (height * 184) / 240);
      await screenShows(page, /^y/m);

      const ways = { up: "Q", down: "A", left: "O", right: "P" };
      await pretend(page, { kind: "play", ...ways, keys: Object.values(ways).map((key) => ({ key, name: key })) });
      const touch = await fingers(page);
      await arrow(page, "left").waitFor();
      await touch([arrow(page, "left")]);
      await screenShows(page, /^yo/m);
    },
  );
}

async function useWhenNarrow(where: Page | Frame, { page, site }: World) {
  const buttons = where.locator("ts-player :is(button, a):not([data-chord]):visible");
  assert.deepEqual(await cutOff(buttons), []);
  await onPlayer(where, ({ ui }) => ui.games.restart());
  await button(where, "Undo").waitFor();
  assert.deepEqual(await cutOff(buttons), []);

  for (const name of ["Settings", "Saves", "Keys", "Tape", "About"]) {
    await openPanel(where, name);
    const overflow = await where.getByRole("tabpanel").evaluate((page) => page.scrollWidth - page.clientWidth);
    assert.equal(overflow, 0, name);
  }
  await button(where, "Mute").click();
  await button(where, "Close the panel").click();

  await page.route("**/slow.tap", () => {});
  await onPlayer(where, (player, url) => void player.load(url), `${site.url}slow.tap`);
  await button(where, "Cancel").waitFor();
  assert.deepEqual(await cutOff(buttons), []);
  await page.route("**/lost.tap", (route) =>
    route.fulfill({ body: "", headers: { "Access-Control-Allow-Origin": "*" } }),
  );
  await onPlayer(where, (player, url) => player.load(url), `${site.url}lost.tap`);
  assert.deepEqual(await cutOff(button(where, "Retry")), []);
  await button(where, "Go back").click();
}

for (const [device, on] of Object.entries({ desk: test, phone: test.extend(PHONE) })) {
  for (const width of [220, 160]) {
    const tag = device === "desk" && width === 220 ? {} : SLOW;
    on(`a frame of ${width} px can be used, on a ${device}`, tag, async ({ world }) => {
      await useWhenNarrow(await openFrame(world, `width="${width}" height="175" style="border:0"`), world);
    });
    on(`the element in a sidebar of ${width} px can be used, on a ${device}`, SLOW, async ({ page, world }) => {
      await openPage(world, `<div style="width:${width}px"><ts-player src="GAME" autoplay></ts-player></div>`);
      await screenShows(page, "game");
      await useWhenNarrow(page, world);
    });
  }
}

for (const hasFullscreen of [false, true]) {
  const name = `filling a phone ${hasFullscreen ? "with" : "without"} the Fullscreen API keeps the reader's place`;
  test.extend(PHONE)(name, hasFullscreen ? SLOW : {}, async ({ page, world }) => {
    if (!hasFullscreen) await page.addInitScript(() => delete Element.prototype.requestFullscreen);
    const box = '<div style="transform:translateX(0);overflow:hidden"><ts-player src="GAME"></ts-player></div>';
    await openPage(world, `${FILLER}${box}<p id="after">After</p>${FILLER}`);
    await button(page, "Play").scrollIntoViewIfNeeded();
    const place = () => page.evaluate(() => [scrollY, document.querySelector("ts-player").getBoundingClientRect().top]);
    const [before, after] = [await place(), await page.locator("#after").boundingBox()];
    await button(page, "Play").tap();
    await screenShows(page, "game");
    assert.deepEqual(await page.locator(".frame").boundingBox(), { x: 0, y: 0, ...PHONE.viewport });
    assert.deepEqual(await page.locator("#after").boundingBox(), after);

    const touch = await fingers(page);
    for (const down of [0.9, 0.7, 0.5, 0.3, 0.1]) await touch([page.locator(".picture"), 0.5, down]);
    await touch();
    assert.deepEqual(await place(), before);

    // Turning the phone can move the page behind too, and the game must go on.
    await page.evaluate(() => scrollTo(0, 0));
    const { seconds } = await activity(page);
    await until(async () => (await activity(page)).seconds > seconds + 0.5);
    // Chromium takes a tap so soon after a flick as only stopping it.
    await button(page, "Exit").click();
    await expect.poll(place).toEqual(before);
    assert.ok((await page.locator(".frame").boundingBox()).y > 0);
  });
}

test.extend(PHONE)(
  "a player that fills a phone can be left when its load has failed",
  SLOW,
  async ({ page, world }) => {
    await page.addInitScript(() => delete Element.prototype.requestFullscreen);
    await openPage(world, `<ts-player src="${world.site.put("gone.tap", null)}"></ts-player>`);
    await button(page, "Play").tap();
    await statusIs(page, "failed");
    await button(page, "Exit").tap();
    await button(page, "Full").waitFor();
  },
);

for (const count of [2, 60]) {
  test(
    `${count} players that have played with sound are freed when removed`,
    count > 2 ? SLOW : {},
    async ({ page, context, world }) => {
      if (count > 2) test.slow();
      await openPage(world, "<p>Words</p>");
      await page.getByText("Words").click();
      const playAndRemove = async ([src, isThorough]) => {
        const wait = async (isDone) => {
          while (!isDone()) await new Promise(requestAnimationFrame);
        };
        await customElements.whenDefined("ts-player");
        const player = document.body.appendChild(document.createElement("ts-player"));
        await player.load(src);
        await wait(() => player.ui.speaker.sampleRate);
        player.type("a");
        for (const panel of isThorough ? ["about", "tape", "printer", "saves", "keys", "settings"] : []) {
          player.ui.panel.show(panel);
          await wait(() => player.shadowRoot.querySelector("ts-panels")?.shadowRoot?.querySelector(`.${panel}`));
        }
        globalThis.held = [
          ...(globalThis.held ?? []),
          ...[player, player.core, player.ui.speaker].map((part) => new WeakRef(part)),
        ];
        player.remove();
      };
      for (let index = 0; index < count; index++)
        await page.evaluate(playAndRemove, [`${world.site.url}game.tap`, index % 10 === 1]);
      const client = await context.newCDPSession(page);
      const alive = async () => {
        await client.send("HeapProfiler.collectGarbage");
        return page.evaluate(() => globalThis.held.flatMap((each, index) => (each.deref() ? index : [])));
      };
      await expect.poll(alive).toEqual([]);
    },
  );
}

test("a member of a compilation starts under its own title", async ({ page, site, archive }) => {
  const tapes = { "Maze (1984).tap": echoTape("maze"), "Race.tap": echoTape("race") };
  const url = archive.addZip("Club Tape (1985).zip", tapes);
  await page.goto(`${site.url}embed.html?autoplay=0`);
  const titleOf = async (player, [url, member]) => {
    const started = new Promise((resolve) => player.addEventListener("ts-start", resolve));
    await player.load(url, { member });
    return (await started).detail.title;
  };
  assert.equal(await onPlayer(page, titleOf, [url, "Maze (1984).tap"]), "Maze (Club Tape)");
  await expect(page).toHaveTitle("Maze (Club Tape) · TSPlay");
  const alone = archive.addZip("Pelmanism (1984).zip", { "PELMAN.tap": echoTape("pairs") });
  assert.equal(await onPlayer(page, titleOf, [alone, "PELMAN.tap"]), "Pelmanism");
});

test("a page that denies gamepads, fullscreen and autoplay still plays", SLOW, async ({ page, world }) => {
  const headers = { "Permissions-Policy": "gamepad=(), fullscreen=(), autoplay=()" };
  const use = async (where: Page | Frame) => {
    await screenShows(where, "game");
    assert.equal(await where.evaluate(() => document.fullscreenEnabled), false);
    await button(where, "Full").click();
    await page.keyboard.press("a");
    await screenShows(where, /^a/m);
    for (const name of ["Pause", "Resume", "Exit"]) await button(where, name).click();
    await openPanel(where, "Keys");
    await where.getByRole("tabpanel").waitFor();
  };
  await use(await openFrame(world, 'width="640" height="524" allow="autoplay; fullscreen; gamepad"', headers));
  await openPage(world, '<ts-player src="GAME" autoplay></ts-player>', headers);
  await use(page);
});

test("a credentialless frame says that its saves go with the page", SLOW, async ({ page, world }) => {
  const headers = { "Cross-Origin-Embedder-Policy": "credentialless" };
  const frame = await openFrame(world, 'credentialless width="640" height="524"', headers);
  const words = /forgets its saves when you leave or reload this page/;
  await frame.getByRole("application").click();
  await page.keyboard.type("a".repeat(30));
  await frame.getByRole("status").getByText(words).waitFor();
  await openPanel(frame, "Saves");
  await frame.getByRole("tabpanel").getByText(words).waitFor();
});
