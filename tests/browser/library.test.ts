// The library, search on the home page, and sharing.

import assert from "node:assert/strict";
import { assertAccessible, screenShows, test, until } from "./support/fixtures.ts";
import { HOSTILE, playKeys, press } from "./support/host.ts";
import { isStored } from "./support/player.ts";
import { echoTape } from "./support/tape.ts";

const LIST = /^\/metadata/;
const listRequests = (archive) => archive.requests.filter((path) => LIST.test(path)).length;

function stock(archive) {
  archive.addZip("Pairs (1984)(White, Simon)(TS2068)(US)(Program).zip", { "pairs/pairs.tap": echoTape("pairs") });
  archive.addFile("Tarot (1983)(Timex)(US)(TS1000)(Cassette).zip", "");
  archive.addFile(`${HOSTILE} (1985)(${HOSTILE})(TS2068)(US)(${HOSTILE}).zip`, "");
  archive.addFile("history/files/Pairs (1984)(TS2068).zip", "");
  archive.addFile("item_meta.xml", "");
}

test("the library searches, filters and plays, and Back returns to the search", async ({ page, site, archive }) => {
  stock(archive);
  await page.goto(`${site.url}archive.html?ts2068=0&muted=1`);
  const library = page.locator("ts-library");
  const titles = () => library.locator("b").allInnerTexts();
  await library.getByText("3 programs").waitFor();
  assert.deepEqual(await titles(), [HOSTILE, "Pairs", "Tarot"]);
  assert.equal(await page.locator("#injected").count(), 0);
  assert.doesNotMatch(site.requests.join(), /player|wasm/);
  await assertAccessible(page);

  await page.getByLabel("machine").selectOption("TS1000");
  assert.deepEqual(await titles(), ["Tarot"]);
  await page.getByLabel("machine").selectOption("");
  await page.getByRole("searchbox").fill("simon");
  await library.getByRole("link", { name: /Pairs Simon White, 1984/ }).click();
  await screenShows(page, "pairs");
  assert.equal(await page.locator("ts-player").evaluate((player) => player.muted), true);

  await isStored(page, "recent");
  await page.goBack();
  await library.getByText("1 program").waitFor();
  assert.equal(listRequests(archive), 1);
  await page.locator("ts-recent").getByRole("link", { name: "Pairs" }).click();
  await screenShows(page, "pairs");
});

test("twenty thousand entries scroll to the end with few rows in the page", async ({ page, site, archive }) => {
  for (let index = 1; index <= 20_000; index++) archive.addFile(`Tape ${index} (1984)(-)(TS2068)(US)(Program).zip`, "");
  await page.goto(`${site.url}archive.html`);
  await page.getByText("20,000 programs").waitFor();
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await page.getByText("Tape 20000").waitFor();
  assert.ok((await page.getByRole("listitem").count()) < 60);
  await page.getByRole("searchbox").pressSequentially("tape 1234");
  await page.getByText("Tape 1234", { exact: true }).waitFor();
});

test("a list that cannot be read says so, and an old one serves meanwhile", async ({ page, site, archive }) => {
  await page.goto(`${site.url}archive.html`);
  await page.getByText("archive.org did not send its list of files.").waitFor();
  stock(archive);
  await page.getByRole("button", { name: "Retry" }).click();
  await page.getByText("3 programs").waitFor();

  await isStored(page, "file-lists");
  await page.clock.setFixedTime(Date.now() + 2 * 24 * 3600 * 1000);
  archive.addFile("New (2026)(TS2068).zip", "");
  archive.fail({ body: "stall", only: LIST });
  await page.reload();
  await page.getByText("3 programs").waitFor();
  await until(() => listRequests(archive) === 3);
  await until(() => {
    archive.release();
    return page.getByText("4 programs").count();
  });
});

test("the home page reads the list only once its search is used", async ({ page, site, archive }) => {
  stock(archive);
  await page.goto(site.url);
  await screenShows(page, /19\d\d/);
  assert.equal(listRequests(archive), 0);
  await page.getByRole("searchbox", { name: "Search the archive" }).fill("pai");
  await page.locator("ts-search").getByRole("link", { name: /Pairs/ }).waitFor();
  await page.keyboard.press("Enter");
  await screenShows(page, "pairs");
  await until(async () => /^Pairs/.test(await page.title()));
  assert.match(page.url(), /\?zip=Pairs/);
});

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

test.extend(CLIPBOARD)(
  "Share gives the shortest link, the moment, and a snippet that works",
  async ({ page, site, host, archive }) => {
    stock(archive);
    const shortest = `${site.url}?zip=Pairs+%281984%29%28White,+Simon%29%28TS2068%29%28US%29%28Program%29.zip`;
    await page.goto(`${shortest}&file=pairs/pairs.tap&crt=0`);
    await screenShows(page, "pairs");
    await page.locator("ts-player").evaluate((player) => player.type("mid"));
    await screenShows(page, "mid");
    const share = page.getByRole("dialog");
    const copy = async (name) => {
      await share.getByRole("button", { name, exact: true }).click();
      await share.getByText(name === "Copy" ? "Copied the link" : "Copied the code").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    };

    await page.getByRole("button", { name: "Share" }).click();
    await share.getByRole("img", { name: /QR/ }).waitFor();
    await assertAccessible(page);
    assert.equal(await copy("Copy"), shortest);
    await share.getByText("Embed in a web page").click();
    const snippet = await copy("Copy the code");
    await share.getByRole("button", { name: "This moment" }).click();
    const moment = await copy("Copy");

    await page.goto(host.put("page.html", snippet));
    await screenShows(await press(playKeys(page)), "pairs");
    await page.goto(moment);
    await screenShows(page, /pairs\s+mid/);
  },
);
