// The proofreader's findings in the editor and on the site, and "Test it".

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { tsplay } from "../support/command.ts";
import { sharedFile } from "../support/shared.ts";
import { assertAccessible, expect, PHONE, screenShows, screenshot, test, until } from "./support/fixtures.ts";
import { openHostPage, press, runKeys } from "./support/host.ts";
import {
  activity,
  button,
  COUNTER,
  chooseFile,
  countTo,
  drop,
  editorText,
  openEditor,
  openListing,
  openPanel,
  openPrompt,
  statusIs,
} from "./support/player.ts";

const SLOW = { tag: "@slow" };

const SLIPS = `10 PRINT "READY ▚£": PAUSE 0
150 IF INKEYS="0" THEN STOP
160 PRINT CHRS 81`;

/** The fault is behind a menu's second choice, and nothing reaches line 200. */
const MENU = `10 PRINT "1 OR 2?"
20 LET k$=INKEY$
30 IF k$="1" THEN PRINT AT 1,0;"ONE"
40 IF k$="2" THEN GO TO 100
50 GO TO 20
100 LET n=0: PRINT 1/n
110 GO TO 20
200 PRINT "NEVER"`;

const rows = (page) => page.locator(".cm-line").allTextContents();
const activeRow = (page) => page.locator(".cm-activeLine");
const findings = (page) => page.getByRole("list", { name: "Findings" }).getByRole("listitem");
const testResult = (page) => page.getByRole("list", { name: "The test" });
const ocrText = () => sharedFile("suites/ocr/pelmanism.ocr.txt").toString();

async function replaceText(page, text: string) {
  await editorText(page).press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

test("a mend is shown, made by one click, and undone in one step", async ({ page, world }) => {
  const slips = SLIPS.split("\n");
  await openListing(world, slips.join("\r\n"), "READY");
  await openEditor(page);
  await expect(findings(page)).toHaveCount(2);
  await expect(findings(page).first()).toContainText("in BASIC line 150, column 8");
  assert.deepEqual(await findings(page).first().locator("del, ins").allTextContents(), ["INKEYS", "INKEY$"]);
  await expect(page.locator(".cm-lintRange").first()).toContainText("INKEYS");
  await assertAccessible(page);

  // The second click lands where the next mend then is.
  await button(page, "Mend BASIC line 150").dblclick({ delay: 100 });
  await expect(findings(page)).toHaveCount(1);
  assert.deepEqual(await rows(page), slips.with(1, '150 IF INKEY$="0" THEN STOP'));
  await page.keyboard.press("ControlOrMeta+Z");
  await button(page, "Mend all 2").click();
  await expect(findings(page)).toHaveCount(0);
  assert.equal((await rows(page))[2], "160 PRINT CHR$ 81");
  await button(page, "Undo 2 mends").click();
  assert.deepEqual(await rows(page), slips);

  // Both of these clicks come before the text has been read again.
  const typeAndMend = async (words: string, line: number) => {
    const mend = await button(page, `Mend BASIC line ${line}`).elementHandle();
    await editorText(page).evaluate(
      (text, [words, mend]) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", words);
        text.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        mend.click();
      },
      [words, mend],
    );
  };
  await editorText(page).press("ControlOrMeta+End");
  await typeAndMend(": STOP", 160);
  await page.getByText("nothing was mended").waitFor();
  await editorText(page).press("ControlOrMeta+Home");
  await typeAndMend("5 REM\n", 150);
  await button(page, "Undo 1 mend").waitFor();
  assert.deepEqual(await rows(page), ["5 REM", slips[0], '150 IF INKEY$="0" THEN STOP', `${slips[2]}: STOP`]);

  await replaceText(page, '10 PRINT "RUNS": STOP\n20 PRINT nothing');
  await expect(findings(page)).toContainText(["BASIC line 20"]);
  await button(page, "Run").click();
  await screenShows(page, "RUNS");
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  const tag = device === "phone" ? [] : "@slow";
  test.extend(options)(`on a ${device}, a stop is put down to its finding`, { tag }, async ({ page, world }) => {
    await openListing(world, ocrText(), "Nonsense in BASIC");
    await page.getByText(/likely cause.* BASIC line 930/).waitFor();
    await screenshot(page, `explained-${device}`);
    await button(page, "Edit there").click();
    await expect(activeRow(page)).toContainText(/930 DATA|142,145/);
    await until(async () => (await findings(page).count()) >= 15);
    await expect(activeRow(page)).toBeInViewport();
    await expect(findings(page).filter({ hasText: "BASIC line 930" }).last()).toBeInViewport();
    await assertAccessible(page);
    await screenshot(page, `findings-${device}`);
    assert.ok((await page.locator(".cm-scroller").boundingBox()).height >= 88, "four rows of the text show");
    await page.getByRole("button", { name: /^Mend all/ }).click();
    await button(page, "Run").click();
    await screenShows(page, "PRESS ANY KEY");
    await screenshot(page, `mended-${device}`);
  });

  test.extend(options)(
    `on a ${device}, a test's fault is watched, and nothing is lost`,
    SLOW,
    async ({ page, world }) => {
      await openListing(world, COUNTER, "COUNT 0");
      await countTo(page, 0, 2);
      await openEditor(page);
      await replaceText(page, MENU);
      await button(page, "Test it").dblclick();
      await expect(testResult(page)).toContainText(
        /The program's fault, in BASIC line 100.*Pressed.*2.*never reached.*110 200/s,
      );
      await screenShows(page, "COUNT 2");
      await assertAccessible(page);
      await screenshot(page, `tested-${device}`);
      await button(page, "BASIC line 200").click();
      await expect(activeRow(page)).toContainText("NEVER");

      for (const isAgain of [false, true]) {
        if (isAgain) await openEditor(page);
        await button(page, "Watch fault 1").dblclick();
        await until(async () => (await activity(page)).replay?.isOver);
        await screenShows(page, "6 Number too big, 100:2");
      }
      await screenshot(page, `watched-${device}`);
      await button(page, device === "phone" ? "Back to the editor" : "Back to my game").click();
      await screenShows(page, "COUNT 2");
      await expect(testResult(page)).toContainText("BASIC line 100");
      await editorText(page).press("ControlOrMeta+End");
      await page.keyboard.insertText(";");
      await expect(testResult(page)).toContainText("The text has changed since this test");

      await button(page, "Watch fault 1").click();
      await screenShows(page, "Number too big");
      await page.reload();
      await screenShows(page, "1 OR 2");
      await openEditor(page);
      await editorText(page).press("ControlOrMeta+End");
      await expect(editorText(page)).toContainText('"NEVER";');
    },
  );
}

test("a listing that cannot be made says why, and opens in the editor there", async ({ page, world }) => {
  await openPrompt(world);
  await drop(page, "slips.bas", Buffer.from('10 PRINT "a"\n500 PRNT "b"\n600 PRINT (1', "utf16le"));
  await page
    .getByRole("alert")
    .getByText(/cannot be run.* BASIC line 500/)
    .waitFor();
  await screenshot(page, "cannot-be-made");
  await button(page, "Edit").click();
  await expect(activeRow(page)).toHaveText('500 PRNT "b"');
  await expect(findings(page)).toHaveCount(2);
  await button(page, "Test it").click();
  await page.getByText("Put this right first").waitFor();
  assert.equal(await testResult(page).count(), 0);
});

test("a changed tape is tested with its variables, with no Worker and no other ROM", SLOW, async ({ page, site }) => {
  const saved = `# autostart: 10\nVar n: Num = 0\n${MENU.replace("LET n=0: ", "")}`;
  await page.addInitScript(() => delete globalThis.Worker);
  await page.route(/roms\/(?!ts2068)/, (route) => route.abort());
  await page.goto(`${site.url}?url=${site.put("menu.tap", (await loadCore()).makeTape(saved, "menu", "tap"))}`);
  await screenShows(page, "1 OR 2");
  await openEditor(page);
  await editorText(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("\n210 PRINT unknown");
  await expect(findings(page)).toContainText(["BASIC line 210"]);
  await expect(findings(page)).toHaveCount(1);

  await button(page, "Test it").click();
  await button(page, "Stop the test").click();
  await button(page, "Test it").click();
  await button(page, "Done").click();
  await openEditor(page);
  assert.equal(await page.getByRole("progressbar").count(), 0);
  await button(page, "Test it").click();
  await expect(testResult(page)).toContainText(/BASIC line 100.*Number too big.*200 210/s);
  await button(page, "Watch fault 1").click();
  await screenShows(page, "6 Number too big, 100:1");
  assert.match(page.url(), /menu\.tap/);
  await button(page, "Run").click();
  await until(async () => !(await activity(page)).replay);
  await screenShows(page, "1 OR 2");
});

test("a finding's replay opens in each way, and ends at the report", SLOW, async ({ page, site, world }) => {
  const [listing, out] = ["menu.bas", "found"].map((name) => test.info().outputPath(name));
  writeFileSync(listing, MENU);
  const { faults } = JSON.parse((await tsplay(["playtest", listing, "--out", out, "--json"])).stdout);
  const replay = readFileSync(resolve(out, faults[0].replay));
  const ways = [
    () => openPrompt(world).then(() => drop(page, "found.tsreplay", replay)),
    () => openPrompt(world).then(() => chooseFile(page, "Open", "found.tsreplay", replay)),
    () => page.goto(`${site.url}?url=${site.put("found.tsreplay", replay)}`),
  ];
  for (const open of ways) {
    await open();
    await until(async () => (await activity(page))?.replay?.isOver);
    await screenShows(page, "6 Number too big, 100:2");
    await screenshot(page, "finding-replay");
    await page.getByRole("button", { name: /Number too big, line 100/ }).click();
    await page.locator('.sought[data-line="100"]').waitFor();
    await button(page, "Take over").click();
    await page.keyboard.type("PRINT n+42\n");
    await screenShows(page, /^42/m);
  }
});

test("an embed's reader sees no findings, and an excerpt has no Run", async ({ page, world }) => {
  const listing = '10 PRINT "\\z"\n20 IF INKEYS="0" THEN STOP\n30 GO TO 20';
  const quoted = listing.split("\n")[1];
  const body = `<pre>${listing}</pre><pre>${quoted}</pre><pre class="tsplay-listing">${quoted}</pre><pre>10 PRINT 1</pre>`;
  await openHostPage(world, body, "data-auto");
  await expect(runKeys(page)).toHaveCount(3);
  assert.deepEqual(await page.locator("pre").evaluateAll((all) => all.map((pre) => "tsplay" in pre.dataset)), [
    true,
    false,
    true,
    true,
  ]);
  const frame = await press(runKeys(page).first());
  await statusIs(frame, "error");
  await openPanel(frame, "About");
  await frame.getByText("Made the listing into a program").waitFor();
  assert.equal(await frame.locator(".warning, .notice").count(), 0);
  await openEditor(frame);
  assert.equal(
    await frame
      .locator("ts-editor")
      .evaluate(({ editing }) => editing.proofread().then(() => editing.proofreading.proof.findings.length)),
    0,
  );
  await editorText(frame).press("ControlOrMeta+End");
  await page.keyboard.type("0");
  await findings(frame).first().waitFor();
});
