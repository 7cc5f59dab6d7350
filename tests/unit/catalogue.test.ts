import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { root } from "../../scripts/lib/project.mjs";
import { excerpts, isListing, isProgram, titleOf } from "../../www/embed/recognise.ts";
import { ZipIndex } from "../../www/library/zip-index.ts";
import { parseName } from "../../www/source/file-name.ts";
import { sharedFile } from "../support/shared.ts";

// The Rust's parser is held to the same table.
const NAMES = JSON.parse(readFileSync(join(root, "tests/collection/names.json"), "utf8"));

test("a name gives its title, year, publisher, machine and type", () => {
  for (const [file, expected] of NAMES) {
    assert.deepEqual(parseName(file), { file, year: "", publisher: "", machine: "", type: "", ...expected });
  }
});

test("embed.js reads in a name the start of its title, and whether it is for one of our machines", () => {
  for (const [path, { title, machine }] of NAMES) {
    const file = path.replace(/^d\//, "");
    const link = { by: "itself", item: "another-item", file };
    assert.equal(titleOf(link), title.split(" (")[0]);
    assert.equal(isProgram("", link), Boolean(machine), file);
  }
});

test("search takes words in any order, ignores punctuation, and puts titles first", () => {
  const index = new ZipIndex([...NAMES.map(([file]) => file), "Whitewater.zip", "Snow White.zip"]);
  const titles = (query, filters) => index.search(query, filters).map(({ title }) => title);
  assert.deepEqual(titles("white"), ["Whitewater", "Snow White", "Pelmanism"]);
  assert.deepEqual(titles("1984 SIMON"), ["Pelmanism"]);
  assert.deepEqual(titles("vucalc"), ["VU-Calc (80 Col)"]);
  assert.deepEqual(titles("", { machine: "TS1000", type: "Cassette" }), ["Tarot"]);
});

test("BASIC is told from whatever else a page puts in <pre>", () => {
  for (const text of ['10 PRINT "hi"', "# a comment\n 1 rem x\n20 goto 1", "10 FAST 20 LET A=1 30 SLOW"]) {
    assert.ok(isListing(text), text);
  }
  for (const text of ["", "10 LD A,5\n20 OUT (254),A\n30 RET", "1 cup of flour", "1 Format the disk", "print(10)"]) {
    assert.ok(!isListing(text), text);
  }
});

test("lines that a page quotes are told from a short program", () => {
  const whole = '5 REM game\n10 PRINT "GAME"\n20 GO TO 100\n100 LET speed=3\n110 IF speed THEN GO TO 120\n120 STOP';
  const quotes = ["100 LET speed=3\n110 IF speed THEN GOTO 120", "100 let speed=5", '5 REM game\n10 PRINT "GAME"\n'];
  const programs = [
    '10 PRINT "HELLO"\n20 GO TO 10',
    '10 PRINT "HELLO"',
    '100 PRINT "HELLO"',
    "20 GO TO 30\n30 CLS",
    whole,
  ];
  for (const text of [...quotes, ...programs])
    for (const page of [whole, whole.replaceAll("\n", " ")])
      assert.deepEqual(excerpts([page, text]), [false, quotes.includes(text)], text);
  // A lesson builds its program up from the top.
  assert.deepEqual(excerpts([quotes[2], quotes[0], whole]), [false, true, false]);
});

test("the archive's own listings are recognised", () => {
  for (const name of ["pelmanism", "pitcher", "banners"]) {
    assert.ok(isListing(sharedFile(`corpus/pages/${name}.published.bas`).toString()), name);
  }
});
