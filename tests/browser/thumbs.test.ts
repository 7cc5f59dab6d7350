// Nothing moves under a thumb, nothing is too small for one, and nothing covers the picture.

import assert from "node:assert/strict";
import { assertAccessible, expect, PHONE, screenShows, test, until } from "./support/fixtures.ts";
import { escapeHtml, openHostPage, press } from "./support/host.ts";
import { button, ECHO, key, onPlayer, openListing, runFor } from "./support/player.ts";
import {
  badButtons,
  fingers,
  kindIs,
  numberKey,
  pretend,
  programKey,
  programKeys,
  SCREENS,
  SIDEWAYS,
  TALL,
} from "./support/touch.ts";

const onPhone = test.extend(PHONE);

function notify(page, text: string, ...names: string[]) {
  const show = ({ ui }, [text, names]) => {
    const actions = Object.fromEntries(names.map((name) => [name, () => (globalThis.chosen = name)]));
    ui.notices.show({ text, actions, sticky: true });
  };
  return onPlayer(page, show, [text, names]);
}

async function assertOffPicture(page, locator) {
  const [a, b] = [await locator.boundingBox(), await page.locator(".picture").boundingBox()];
  assert.ok(a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height);
}

for (const [name, options] of Object.entries({ upright: PHONE, tall: TALL, "on its side": SIDEWAYS })) {
  test.extend(options)(
    `with a phone ${name}, every kind of screen fits, and keeps the rest in place`,
    { tag: name === "tall" ? "@slow" : [] },
    async ({ page, world }) => {
      await openListing(world, ECHO, "READY");
      await button(page, "Type").waitFor();
      const fixed = [
        page.locator(".picture"),
        page.locator(".case").last(),
        button(page, "Type"),
        button(page, "Keyboard"),
      ];
      const places = () => Promise.all(fixed.map((locator) => locator.boundingBox()));
      // The picture is fitted a moment after the controls have taken their room.
      await until(async () => (await badButtons(page)).length === 0);
      const before = await places();
      await notify(
        page,
        "You were here 5 minutes ago, and this notice is too long for its place.",
        "Continue",
        "Other games",
      );
      await assertOffPicture(page, page.locator(".notice"));
      for (const [screen, [controls, shows]] of Object.entries(SCREENS)) {
        await pretend(page, controls);
        await page.locator(shows).first().waitFor();
        assert.deepEqual([screen, await badButtons(page), await places()], [screen, [], before]);
        for (const { name } of controls.keys ?? [])
          if (name !== "SPACE") await programKey(page, name).first().waitFor();
      }

      await pretend(page, SCREENS["two ways"][0]);
      for (const shows of [".pad", ".thumbs", ".pad"]) {
        await page.locator(shows).first().waitFor();
        assert.deepEqual(await places(), before);
        await button(page, "Keyboard").tap();
      }
      await button(page, "Type").tap();
      await assertOffPicture(page, page.locator("form"));
      assert.deepEqual(await places(), before);
    },
  );
}

const onSmallPhone = test.extend({ ...PHONE, viewport: { width: 320, height: 500 } });

onSmallPhone("on a small phone the buttons shrink, and none is lost", { tag: "@slow" }, async ({ page, world }) => {
  await openListing(world, ECHO, "READY");
  for (const [controls, shows] of Object.values(SCREENS)) {
    await pretend(page, controls);
    await page.locator(shows).first().waitFor();
    await until(async () => (await badButtons(page)).every((fault) => fault.endsWith("small")));
  }
});

onPhone("axe finds nothing serious in the controls of any kind", { tag: "@slow" }, async ({ page, world }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openListing(world, ECHO, "READY");
  await notify(page, "It is working.", "Skip the wait");
  for (const [controls, shows] of Object.values(SCREENS)) {
    await pretend(page, controls);
    await page.locator(shows).first().waitFor();
    await assertAccessible(page);
  }
});

onPhone("the buttons wait for a finger to lift, and what comes under it is not pressed", async ({ page, world }) => {
  const listing = `10 INPUT "BET?";n
20 PRINT "1 MORE"'"2 END"
30 IF INKEY$="1" THEN PRINT "CHOSEN": GO TO 10
40 IF INKEY$="2" THEN PRINT "CHOSEN": STOP
50 GO TO 30`;
  await openListing(world, listing, "BET?");
  await numberKey(page, "5").tap();
  const touch = await fingers(page);
  await touch([numberKey(page, "ENTER")]);
  await kindIs(page, "menu");
  await runFor(page, 0.4);
  assert.equal(await numberKey(page, "ENTER").count(), 1);
  await touch();
  await expect(programKeys(page)).toHaveCount(2);
  assert.doesNotMatch(await screenShows(page, "END"), /CHOSEN/);
  assert.equal(await page.getByLabel("Text to type").count(), 0);

  // The browser gives a tap's click to whatever is there when the finger lifts.
  await page.locator(".top-row").dispatchEvent("pointerdown", { button: 1 });
  await notify(page, "It is working.", "Skip the wait");
  await button(page, "Skip the wait").dispatchEvent("click", { detail: 1 });
  assert.equal(await page.evaluate(() => globalThis.chosen), undefined);
  await button(page, "Skip the wait").tap();
  await until(() => page.evaluate(() => globalThis.chosen));
});

onPhone(
  "the keyboard stays while it is chosen, and afterwards the controls follow again",
  { tag: "@slow" },
  async ({ page, world }) => {
    await openListing(world, ECHO, "READY");
    await pretend(page, SCREENS["short menu"][0]);
    await programKey(page, "Y").waitFor();
    await button(page, "Keyboard").tap();
    await pretend(page, SCREENS["two ways"][0]);
    await page.locator('.thumbs .found[data-chord="K"]').waitFor();
    await button(page, "Keyboard").tap();
    await programKey(page, "K").waitFor();
    await pretend(page, { kind: "text" });
    await key(page, "Q").waitFor();

    await openListing(world, '10 INPUT "NAME?";n$', "NAME?", "&keyboard=0");
    await kindIs(page, "text");
    await programKey(page, "ENTER").waitFor();
    assert.equal(await key(page, "Q").count(), 0);
  },
);

onPhone("a phone shows one notice at a time, and all of them on a tap", { tag: "@slow" }, async ({ page, world }) => {
  await openListing(world, ECHO, "READY");
  for (const text of ["First", "Second"]) await notify(page, text);
  const shown = page.locator(".notice:visible");
  await expect(shown).toHaveText(["Second"]);
  await page.getByText("Second").tap();
  await expect(shown).toHaveText(["First", "Second"]);
  await assertOffPicture(page, page.locator(".notices"));
  await button(page, "Dismiss").tap();
  await expect(shown).toHaveText(["First"]);
  await button(page, "More").tap();
  await page.getByRole("tabpanel").waitFor();
  await until(async () => (await shown.boundingBox()).y > (await page.getByRole("tabpanel").boundingBox()).y + 100);
});

test("a listing's author sees the compiler's warning beside the picture, and a page's reader sees none", async ({
  page,
  world,
}) => {
  const listing = '10 PRINT "READY"\n20 PAUSE 0\n30 GO TO 20\n30 GO TO 20';
  await openListing(world, listing, "READY");
  await page.getByText(/^(Line|Row) \d+/).waitFor();
  await assertOffPicture(page, page.locator(".notice"));

  await openHostPage(world, `<pre class="tsplay-listing">${escapeHtml(listing)}</pre>`);
  const frame = await press(button(page, "Run"));
  await screenShows(frame, "READY");
  assert.equal(await frame.locator(".notice").count(), 0);
});
