// Disks and compressed recordings in the page.

import assert from "node:assert/strict";
import { bytesFrom } from "../support/programs.ts";
import { diskOf } from "./support/disk.ts";
import { screenShows, test } from "./support/fixtures.ts";
import { button, downloaded, makeTape, onPlayer, openPanel, openPrompt } from "./support/player.ts";

test("a disk lists its programs, and what one saves is there on the next visit", async ({
  page,
  site,
  archive,
  world,
}) => {
  await openPrompt(world);
  const visits = `10 ON ERR GO TO 30
20 LOAD /"count"CODE 40000
30 ON ERR RESET : POKE 40000,PEEK 40000+1: PRINT "visit ";PEEK 40000: PAUSE 30: SAVE /"count"CODE 40000,1: PAUSE 0`;
  const tapes = [await makeTape(page, "10 PRINT 1", "other"), await makeTape(page, visits, "visits")];
  archive.addZip("Club.zip", { "club.img": diskOf(tapes) });
  await page.goto(`${site.url}?zip=Club.zip`);
  await page.getByText("Programs on this disk").waitFor();
  await page.getByRole("button", { name: /^visits/ }).click();
  await screenShows(page, "visit 1");
  await page.getByText("Saved beside the disk, in this browser").waitFor();
  await page.reload();
  await screenShows(page, "visit 2");
  await page.getByText("Saved beside the disk, in this browser").waitFor();
  await openPanel(page, "Tape");
  assert.ok((await downloaded(page, "Download as TAP")).bytes.includes("count"));
  await button(page, "Discard").click();
  await page.getByText("were discarded").waitFor();
  await onPlayer(page, (player) => player.restart());
  await screenShows(page, "visit 1");
});

test("MP3, FLAC, Ogg and AIFF play as a WAV does", { tag: "@slow" }, async ({ page, site, world }) => {
  await openPrompt(world);
  for (const format of ["mp3", "flac", "ogg", "aiff"]) {
    const input = await makeTape(page, `10 PRINT "from ${format}"`, "sound", "wav");
    const file = bytesFrom("ffmpeg", ["-v", "error", "-i", "-", "-f", format, "-"], { input });
    await page.goto(`${site.url}?url=${site.put(`tape.${format}`, file)}`);
    await screenShows(page, `from ${format}`);
  }
});
