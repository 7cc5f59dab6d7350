// What SAVE writes, on tape and on disk.

import assert from "node:assert/strict";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { diskOf } from "./support/disk.ts";
import { expect, screenShows, test } from "./support/fixtures.ts";
import {
  button,
  chooseFile,
  downloaded,
  drop,
  enter,
  onPlayer,
  openListing,
  openPanel,
  openPrompt,
  setSpeed,
} from "./support/player.ts";
import { fillableDisk, rows, showAllWork, storedWork, untilStored } from "./support/work.ts";

const ANY_KEY = "{WAIT 0.3}x";
const isTape = ({ kind }) => kind === "tape";

async function saveProgram(page, name, word, stored) {
  await enter(page, `10 print "it is ${word}"{ENTER}save "${name}" line 10{ENTER}${ANY_KEY}`);
  await untilStored(page, isTape, stored);
}

test("the newest version of this program's SAVE is what loads and downloads", async ({ page, world }) => {
  await openPrompt(world);
  await saveProgram(page, "p", "old", 1);
  await saveProgram(page, "p", "new", 2);
  await openPanel(page, "Tape");
  const tap = await downloaded(page, "TAP");

  // Another program finds it by its name.
  await openListing(world, '10 PRINT "OTHER"', "OTHER");
  await enter(page, 'load "p"{ENTER}');
  await screenShows(page, "it is new");
  await expect(page.getByText(/downloaded|waiting for a tape\./)).toHaveCount(0);
  await showAllWork(page);
  await rows(page, /Program "p"/)
    .last()
    .click();
  await screenShows(page, "it is old");
  await drop(page, tap.name, tap.bytes);
  await screenShows(page, "it is new");

  await openPrompt(world, "?machine=ts1000");
  await enter(page, '10 PRINT "FROM THE 1000"{ENTER}SAVE "P"{ENTER}');
  await untilStored(page, isTape, 3);
  await openPanel(page, "Tape");
  const tzx = await downloaded(page, "TZX");
  assert.ok(!tzx.bytes.includes("it is"));
  await drop(page, tzx.name, tzx.bytes);
  await screenShows(page, "FROM THE 1000");
});

test("ninety SAVEs of 49 kB, over three visits, are all kept", { tag: "@slow" }, async ({ page, world }) => {
  const listing = '10 INPUT "From";n: FOR i=n TO n+29: POKE 30000,i: SAVE "f"+STR$ i CODE 16384,49000: NEXT i';
  for (const first of [1, 31, 61]) {
    await openListing(world, listing, "From");
    await onPlayer(page, setSpeed, 16);
    await enter(page, `${first}{ENTER}${"{WAIT 2}x".repeat(30)}`);
    await expect.poll(() => onPlayer(page, (player) => player.status)).toBe("finished");
    await untilStored(page, isTape, first + 29);
  }
  await openPanel(page, "Tape");
  const { bytes } = await downloaded(page, "TAP");
  // In a TAP a file is a header of 21 bytes, and then 3 before its data and 1 after.
  const marks = Array.from({ length: 90 }, (_, file) => bytes[file * 49_025 + 24 + 30_000 - 16_384]);
  assert.deepEqual(
    marks.toSorted((a, b) => a - b),
    Array.from({ length: 90 }, (_, file) => file + 1),
  );
});

test("what cannot be stored is marked and offered as a file, and is stored once there is room", async ({
  page,
  context,
  world,
}) => {
  const fill = await fillableDisk(context);
  await openPrompt(world);
  await fill(page, true);
  await enter(page, `10 print "precious"{ENTER}save "p"{ENTER}${ANY_KEY}`);
  await page.getByText('Program "p" is not saved').waitFor();
  assert.ok((await downloaded(page, "Download it")).bytes.includes("precious"));
  await onPlayer(page, (player) => player.restart());
  await enter(page, 'load "p"{ENTER}{WAIT 1}list{ENTER}');
  await screenShows(page, "precious");
  await button(page, "Not saved").click();
  await button(page, "See all").click();
  await expect(rows(page, /Program "p"/)).toContainText("Not saved");
  assert.deepEqual(await storedWork(page), []);

  await fill(page, false);
  await button(page, "Not saved").waitFor({ state: "detached" });
  await untilStored(page, isTape);
});

async function disk() {
  return diskOf([Buffer.from((await loadCore()).makeTape('10 PRINT "DISK"', "main", "tap"))]);
}

async function saveByte(page, name, value, stored) {
  await enter(page, `POKE 40000,${value}: SAVE /"${name}"CODE 40000,1{ENTER}`);
  await untilStored(page, ({ kind }) => kind === "disk", stored);
}

async function reads(page, name, value) {
  await enter(page, `CLS : LOAD /"${name}"CODE : PRINT "${name} is ";PEEK 40000{ENTER}`);
  await screenShows(page, `${name} is ${value}`);
}

test("two tabs save to one disk, and only what each SAVE wrote is written", async ({ page, context, site }) => {
  const [link, other] = [`${site.url}?url=${site.put("club.img", await disk())}`, await context.newPage()];
  await Promise.all([page.goto(link), other.goto(link)]);
  await saveByte(page, "x", 1, 1);
  await saveByte(other, "x", 2, 2);
  await saveByte(page, "y", 3, 3);
  await other.reload();
  await reads(other, "x", 2);
  await reads(other, "y", 3);
  // The first tab's state has x as 1.
  await page.reload();
  await button(page, "Continue").click();
  await reads(page, "x", 2);
});

test("a local disk's save, restored under another program, saves to that disk", { tag: "@slow" }, async ({
  page,
  world,
}) => {
  await openPrompt(world);
  await chooseFile(page, "Open", "club.img", await disk());
  await screenShows(page, "DISK");
  await openPanel(page, "Saves");
  await page.getByLabel("Name of the save").fill("on the disk");
  await button(page, "Save").click();
  await untilStored(page, ({ kind }) => kind === "save");

  await openListing(world, '10 PRINT "OTHER"', "OTHER");
  await showAllWork(page);
  await rows(page, /on the disk/).click();
  await screenShows(page, "DISK");
  await saveByte(page, "x", 7, 1);
  await chooseFile(page, "Open", "club.img", await disk());
  await page.getByText("You left club").waitFor();
  await reads(page, "x", 7);
});
