// The page of the timing probe.

import { assertAccessible, PHONE, screenShows, screenshot, test } from "./support/fixtures.ts";
import { onPlayer, setSpeed } from "./support/player.ts";

test.extend(PHONE)(
  "the probe's WAV gives a code that agrees, and other codes are explained",
  async ({ page, site }) => {
    await page.goto(`${site.url}?url=tapes/probe.wav`);
    await screenShows(page, "TIMING PROBE");
    await onPlayer(page, setSpeed, Infinity);
    await screenShows(page, "Done.");
    const [code] = /\w{4}-\w{4}-\w{4}/.exec(await onPlayer(page, (player) => player.screenText()));
    await page.goto(`${site.url}probe.html`);
    for (const [typed, answer] of [
      [` ${code.toLowerCase().replaceAll("-", " ")}`, "It agrees"],
      [code.replace(/^./, "2"), "has a slip"],
      ["7KXO", "No code has O"],
      // What our machine gives at 50 Hz.
      ["9KJU-CCCE-3J6Q", "differs from TSPlay in: Frame length; First delay at."],
    ]) {
      await page.getByLabel("Code").fill(typed);
      await page.getByText(answer).waitFor();
    }
    await assertAccessible(page);
    await screenshot(page, "probe");
  },
);
