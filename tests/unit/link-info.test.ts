// Posters and the prefetch guess at a link before there is any wasm. Here the core reads the same links.

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { archiveFile } from "../../www/source/address.ts";
import { linkInfo, namesProgram } from "../../www/source/link-info.ts";

const SITE = "https://example.org/play/";
const NAME = "Game (1984)(G & C)(TS2068).zip";
const escaped = encodeURIComponent;
const ZIP = `https://archive.org/download/some-item/${escaped(NAME)}`;

const LINKS = [
  ZIP,
  `${ZIP}#dir/a%20b.tap`,
  `${ZIP}/dir/a%20b.tap`,
  ZIP.replace("//", "//www."),
  "https://example.org/tapes/a%20b.tzx",
  `${SITE}?url=${escaped(`${ZIP}#dir/a b.tap`)}`,
  `${SITE}?url=${escaped(ZIP)}&file=a.tap&program=On+Error`,
  `${SITE}?url=${escaped(ZIP)}#state=AB-_`,
  `${SITE}index.html?zip=${escaped(NAME)}&item=some-item&file=dir/a.tap`,
  `${SITE}?url=tapes/a.tap&machine=spectrum`,
  `${SITE}embed.html?file=a.tap#src=${escaped(ZIP)}`,
  `${SITE}embed.html#src=${escaped(`https://example.org/TSRun/?url=${escaped(`${ZIP}#a.tap`)}`)}`,
  `${SITE}#basic=AB-_`,
];

test("a guess at a link names the file, member, program and listing that the core reads in it", async () => {
  const { readLink } = await loadCore({ build: "ts2068" });
  for (const address of LINKS) {
    const { url = "", member, program, basic } = readLink(address, SITE);
    const read = {
      file: decodeURIComponent(url.split("/").at(-1)),
      item: archiveFile(url)?.item,
      member,
      program,
      basic,
    };
    const { by, target, path, ...guess } = linkInfo(address);
    assert.deepEqual(guess, read, address);
  }
});

test("the site is laid out for a program just when the core will find one in its address", async () => {
  const { readPage } = await loadCore({ build: "ts2068" });
  const others = ["", "?machine=ts1000&crt=1", "?url=", "?cart=a.dck", "#state=AB", "#replay=AB", "#top"];
  for (const address of [...LINKS.filter((link) => link.startsWith(SITE)), ...others.map((rest) => SITE + rest)]) {
    const { url, cart, basic, state, replay } = readPage(address);
    assert.equal(namesProgram(address), Boolean(url || cart || basic || state || replay), address);
  }
});
