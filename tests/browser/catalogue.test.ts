// The library, the home page, About, Share and embed.js, with a catalogue.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "../../scripts/lib/project.mjs";
import { tsplay } from "../support/command.ts";
import { addCatalogue } from "./support/catalogue.ts";
import { assertAccessible, PHONE, screenShows, screenshot, test, until } from "./support/fixtures.ts";
import { HOSTILE } from "./support/host.ts";
import { button, isStored, openPanel } from "./support/player.ts";

/** Each worker makes the catalogue once, here. */
let folder: string;

const PROGRAMS = {
  labyrinth:
    '10 PRINT "Find the minotaur": FOR i=1 TO 6: CIRCLE INK i;128,88,9*i: NEXT i\n20 IF STICK (1,1) THEN STOP\n30 GO TO 20',
  kitchen: '10 PRINT "A stick of butter"\n20 REM from the almanac',
  broken: '10 PRINT "The minotaur, again": PRINT x',
  ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`filler${n}`, `10 PRINT "Number ${n}"`])),
};
const TAPES = {
  "Labyrinth (1984)(Maker, Some)(TS2068)(US)(Program).tap": ["labyrinth"],
  "Kitchen (1985)(Maker, Some)(TS2068)(US)(Program).tap": ["kitchen"],
  "Club Library.tap": Object.keys(PROGRAMS).filter((name) => name !== "kitchen"),
};

async function make() {
  folder = test.info().outputPath();
  for (const name of ["in", "pages"]) mkdirSync(join(folder, name));
  for (const [name, listing] of Object.entries(PROGRAMS)) {
    writeFileSync(join(folder, name), listing);
    await tsplay(["make", join(folder, name), "-o", join(folder, `${name}.tap`), "--name", name, "--line", "10"]);
  }
  for (const [file, names] of Object.entries(TAPES))
    writeFileSync(
      join(folder, "in", file),
      Buffer.concat(names.map((name) => readFileSync(join(folder, `${name}.tap`)))),
    );
  const page = (fields, listing = "") => `---\n${JSON.stringify(fields)}\n---\n${listing}`;
  const download_url = Object.keys(TAPES)[0];
  const fields = {
    title: "Labyrinth",
    excerpt: "Escape from Crete.",
    genre: "Arcade Game",
    url: "/maze/",
    download_url,
  };
  writeFileSync(join(folder, "pages/a.md"), page(fields));
  const listing = '## Source Code\n```\n10 PRINT "TYPED IN"\n20 STOP\n```\n';
  writeFileSync(join(folder, "pages/b.md"), page({ title: HOSTILE, excerpt: HOSTILE, programmers: HOSTILE }, listing));
  const [tapes, out, pages] = ["in", "out", "pages"].map((name) => join(folder, name));
  const { status, stderr } = await tsplay(["catalogue", tapes, "--out", out, "--pages", pages, "--effort", "0"]);
  assert.equal(status, 0, stderr);
}

let making: Promise<void> | undefined;

async function open(world, path) {
  making ??= make();
  await making;
  addCatalogue(world, join(folder, "out"));
  for (const name of filesIn(join(folder, "in"))) world.site.put(name, readFileSync(join(folder, "in", name)));
  if (path !== undefined) await world.page.goto(world.site.url + path);
}

const titles = (page) => page.locator(".wall b").allTextContents();

async function finds(page, query, expected) {
  await page.getByRole("searchbox").fill(query);
  let found = [];
  await until(
    async () => {
      found = await titles(page);
      return String(found) === String(expected);
    },
    () => `${query} to find ${expected}, and not ${found}`,
  );
}

test("one search finds titles, authors, descriptions, screens and BASIC, and forgives a typo", async ({
  page,
  world,
}) => {
  await open(world, "archive.html");
  await page.getByRole("region", { name: "Games" }).getByText("Labyrinth").waitFor();
  await assertAccessible(page);
  for (const [query, expected, line] of [
    ["laby", ["Labyrinth"]],
    ["almanac", ["Kitchen"], "BASIC: 20 REM from the almanac"],
    ["crete", ["Labyrinth"], "About: Escape from Crete."],
    ["minotaur", ["Labyrinth", "broken"], "On screen: Find the minotaur"],
    ["STICK", ["Labyrinth"], "BASIC: 20 IF STICK (1,1) THEN STOP"],
    ["stick", ["Labyrinth", "Kitchen"]],
    ["kithcen", ["Kitchen"]],
    ["rabyrinth", ["Labyrinth"]],
    ["some maker 1985", ["Kitchen"]],
    ["zzzzz", []],
  ]) {
    await finds(page, query, expected);
    if (line) await page.getByText(line).waitFor();
  }
  await finds(page, "minotaur", ["Labyrinth", "broken"]);
  await page.getByText("Stops with an error").waitFor();
  await page.getByLabel("feature").selectOption("joystick");
  await finds(page, "", ["Labyrinth"]);
  await page.reload();
  await page.getByText("In 2 places").waitFor();

  const image = page.locator(".wall img");
  await image.hover();
  assert.match(await image.getAttribute("src"), /\.gif$/);
  await page.getByRole("searchbox").hover();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await image.hover();
  assert.match(await image.getAttribute("src"), /\.png$/);
});

test.extend(PHONE)("Back returns to the same place, and the visitor's own shelves fill", async ({ page, world }) => {
  await open(world, "archive.html?kind=club");
  await page.getByText("42 programs").waitFor();
  await page.evaluate(() => scrollTo(0, 2000));
  await until(async () => !(await titles(page)).includes("Labyrinth"));
  const title = (await titles(page))[4];
  const poster = page.locator(".wall li").filter({ has: page.getByText(title, { exact: true }) });
  // A tap would otherwise scroll the page, to bring the poster out from under the search box.
  await poster.evaluate((item) => item.scrollIntoView({ block: "center" }));
  await poster.getByRole("button", { name: "Favourite" }).tap();
  await poster.getByRole("button", { name: "Favourite", pressed: true }).waitFor();
  const place = await page.evaluate(() => scrollY);
  await poster.getByRole("link").tap();
  await screenShows(page, title.replace("filler", "Number "));
  await isStored(page, "recent");
  await page.goBack();
  await page.locator(".wall").getByText(title, { exact: true }).waitFor();
  await until(async () => Math.abs((await page.evaluate(() => scrollY)) - place) < 2);

  await page.getByLabel("kind").selectOption("");
  for (const name of ["Recently played", "Favourites"])
    await page.getByRole("region", { name }).getByText(title).waitFor();
  await screenshot(page, "wall-phone");
  await button(page, "Surprise me").tap();
  await page.locator("ts-player").waitFor();
});

test("the home page, About and Share draw on it, and the shared page unfurls and plays", async ({ page, world }) => {
  await open(world, "");
  await page.locator("ts-picks").getByText("Labyrinth").waitFor();
  await page.getByLabel("Search the archive").fill("crete");
  await page.getByText("About: Escape from Crete.").click();
  await screenShows(page, "Find the minotaur");
  await openPanel(page, "About");
  const about = page.locator("ts-entry");
  assert.equal(await about.getByText("Its page").getAttribute("href"), "https://timexsinclair.com/maze/");
  await about.getByRole("link", { name: "Club Library" }).waitFor();
  await screenshot(page, "about-entry");
  await about.getByRole("link", { name: "Kitchen" }).click();
  await screenShows(page, "butter");

  await button(page, "Share").click();
  const link = await until(
    async () => /.*\/p\/.*/.exec(await page.getByLabel("Link", { exact: true }).inputValue())?.[0],
  );
  assert.match(
    await (await page.request.get(link)).text(),
    /og:title" content="Kitchen">[\s\S]*og:image" content=".*png/,
  );
  await page.goto(link);
  await screenShows(page, "butter");
});

test("a page's text stays text, and its listing plays", async ({ page, world }) => {
  await open(world, "archive.html?q=typed");
  await page.locator(".wall li").hover();
  await page.getByRole("button", { name: `About ${HOSTILE}` }).click();
  await page.locator("ts-entry p").getByText(HOSTILE).last().waitFor();
  assert.equal(await page.locator("#injected").count(), 0);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await screenShows(page, "TYPED IN");
});

test("embed.js takes a missing poster from it", async ({ page, site, host, world }) => {
  await open(world);
  const link = `<a class="tsplay" href="${site.url}Club Library.tap" data-program="Labyrinth">Maze</a>`;
  await page.goto(host.put("page.html", `<script type="module" src="${site.url}embed.js"></script>${link}`));
  await until(() => page.locator(".tsplay-embed img").evaluate((image) => image.naturalWidth > 0));
});

test("a catalogue that cannot be read leaves the list of zips", async ({ page, site }) => {
  site.put("settings.js", 'export default { catalogue: "gone/" };');
  await page.goto(`${site.url}archive.html`);
  await page.locator("ts-library").getByRole("searchbox").waitFor();
});
