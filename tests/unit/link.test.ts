import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { archiveUrl } from "../../www/source/address.ts";
import { formatLink } from "../../www/source/link.ts";
import { seeded } from "./random.ts";

const core = await loadCore();
/** Without the parts that the link lacks. */
const given = (link) =>
  Object.fromEntries(
    Object.entries(link).filter(([name, part]) => (name === "warnings" ? part.length : part !== undefined)),
  );
const parseLink = (address) => given(core.readPage(address));
const parseTarget = (...values) => given(core.readLink(...values));
const SITE = "https://example.org/play/";
const ITEM = "https://archive.org/download/timex-sinclair-software-archive";
const NAME = "Specterm-64 v4 (1986)(G & C, Prod)(US)(TS2068)(Program)";
const ZIP = `${ITEM}/Specterm-64%20v4%20%281986%29%28G%20%26%20C%2C%20Prod%29%28US%29%28TS2068%29%28Program%29.zip`;
const MEMBER = `${NAME}/term #2.tap`;
const escaped = encodeURIComponent;
const parse = (rest) => parseLink(SITE + rest);

for (const [form, rest] of Object.entries({
  "with the member after an escaped #": `index.html?url=${escaped(`${ZIP}#${MEMBER}`)}`,
  "with the member encoded beforehand": `?url=${escaped(`${ZIP}#${escaped(MEMBER)}`)}`,
  "with nothing encoded beforehand": `?url=${escaped(`${ITEM}/${NAME}.zip#${MEMBER}`)}`,
  "with the # not escaped": `?url=${ZIP}#${MEMBER}`,
  "on www.archive.org": `?url=${escaped(`${ZIP.replace("//", "//www.")}#${MEMBER}`)}`,
  "over plain http": `?url=${escaped(`${ZIP.replace("https", "http")}#${MEMBER}`)}`,
  "with the member in the path": `?url=${escaped(`${ZIP}/${escaped(MEMBER)}`)}`,
  "with file=": `?url=${escaped(ZIP)}&file=${escaped(MEMBER)}`,
  "in short": `?zip=${escaped(NAME)}.zip&file=${escaped(MEMBER)}`,
  "to the item's page, with a text fragment": `?url=${escaped(`${ITEM.replace("download", "details")}#:~:text=${escaped(NAME)}.zip`)}&file=${escaped(MEMBER)}`,
})) {
  test(`a link ${form} names the zip and its member`, () => {
    assert.deepEqual(parse(rest), { url: ZIP, member: MEMBER });
  });
}

test("a member that does not decode stands as written", () => {
  assert.equal(parse(`?url=${escaped(`${ZIP}#100% fun.tap`)}`).member, "100% fun.tap");
});

test("another item, and a relative address, are resolved", () => {
  assert.deepEqual(parse("?zip=a.zip&item=other"), { url: "https://archive.org/download/other/a.zip" });
  assert.deepEqual(parse("index.html?url=tapes/a.zip%23b.tap"), { url: `${SITE}tapes/a.zip`, member: "b.tap" });
});

test("a moment in the fragment is not taken for a member", () => {
  assert.deepEqual(parse(`?url=${escaped(ZIP)}#state=AB-_`), { url: ZIP, state: "AB-_" });
});

test("TSRun's switches take 0 or 1, and anything else is named and leaves the default", () => {
  assert.deepEqual(parse("?keyboard=1&crt=0&stereo=yes&muted=&auto=0&rom=ts2068&other=1"), {
    warnings: ["The link's stereo=yes was ignored: use 0, 1."],
    keyboard: true,
    crt: false,
    auto: false,
  });
});

test("a bad option is named, and the rest of the link still works", () => {
  const { warnings, ...link } = parse("?zip=a.zip&machine=c64&hz=50&rom=leap");
  assert.deepEqual(link, { url: `${ITEM}/a.zip`, hz: 50, rom: "leap" });
  assert.match(warnings.join(" "), /machine=c64/);
});

test("a ROM is a name or an address, and both it and the RAM at 8K are written back as they were read", () => {
  for (const link of [{ rom: "leapc" }, { rom: "https://example.org/my-0.rom" }, { lowram: "chr128" }]) {
    assert.deepEqual(parse(formatLink(link)), link);
  }
  assert.throws(() => parse("?rom=file:///a.rom"), /http and https/);
  assert.match(parse("?rom=my-rom").warnings[0], /rom=my-rom was ignored/);
});

test("only http and https are opened, and without credentials", () => {
  const refused = [
    "javascript:alert(1)",
    " JAVA\tSCRIPT:1",
    "data:,10",
    "file:///a.tap",
    "blob:https://a/b",
    "http://",
  ];
  for (const url of [...refused, "https://me:secret@example.org/a.tap"]) {
    for (const name of ["url", "cart"])
      assert.throws(() => parse(`?${name}=${escaped(url)}`), { code: "bad-input" }, url);
  }
});

test("a page may give a file's address or a player's link", () => {
  assert.deepEqual(parseTarget("a.zip#b.tap", SITE), { url: `${SITE}a.zip`, member: "b.tap" });
  assert.deepEqual(parseTarget("/TSRun/?url=a.tap", SITE), { url: "https://example.org/TSRun/a.tap" });
  assert.deepEqual(parseTarget("./#basic=AA", SITE), { basic: "AA" });
  assert.deepEqual(parseTarget("embed.html?machine=ts1000", SITE), { machine: "ts1000" });
  assert.deepEqual(parseTarget("get.php?url=a.tap", SITE), { url: `${SITE}get.php?url=a.tap` });
});

test("our links are short, and hold nothing that a chat app spoils", () => {
  assert.equal(
    formatLink({ url: `${ITEM}/A%20%281984%29%28White%2C%20S%29.zip`, member: "A/b c.tap", keys: "left:5,fire:0" }),
    "?zip=A+%281984%29%28White,+S%29.zip&file=A/b+c.tap&keys=left:5,fire:0",
  );
  assert.equal(
    formatLink({ url: "https://example.org/a%20%28b%29%C3%A9.tap", program: "end." }),
    "?url=https://example.org/a+%28b%29%C3%A9.tap&program=end%2E",
  );
  assert.equal(formatLink({}), "");
});

test("a link still opens after a chat app has turned each %25 into %", () => {
  for (const link of [
    { url: ZIP, member: "100% fun.tap" },
    { url: "https://example.org/my%20tapes/a.zip", member: MEMBER, cart: `${ZIP}#a%20b.dck` },
  ]) {
    assert.deepEqual(parse(formatLink(link).replaceAll("%25", "%")), link);
  }
});

const AWKWARD = [..." #?&=+%/\\()[]'\",.:;~*!<>éß\u{1F600}", "a", "Z", "0", "%20", "%25", "%zz", ".zip", "state="];

test("any names survive the trip through a link", () => {
  const { join } = seeded(1);
  for (let round = 0; round < 5000; round++) {
    const file = `a${join(AWKWARD, 8).replaceAll("/", "")}.zip`;
    const link = {
      url: archiveUrl({ item: "item", file }),
      member: join(AWKWARD, 8),
      program: join(AWKWARD, 3),
      state: "AB-_",
    };
    const written = formatLink(link);
    assert.deepEqual(parse(written), link);
    assert.doesNotMatch(written, /[\s()<>"'*!]/);
  }
});

test("no address breaks the parser, or gets anything but http(s) through it", () => {
  const { join, pick } = seeded(2);
  const names = ["url", "zip", "file", "item", "cart", "machine", "memory", "crt", "rom"];
  const pieces = [
    ...AWKWARD,
    ZIP,
    `${ITEM}/`,
    "//",
    "https://",
    "http://h/",
    "javascript:",
    "u:p@",
    "\0",
    "\n",
    "\ud800",
  ];
  let accepted = 0;
  for (let round = 0; round < Number(process.env.FUZZ_ROUNDS ?? 20_000); round++) {
    const value = () => pick([(text) => text, (text) => escaped(text.toWellFormed())])(join(pieces, 5));
    const address = `${SITE}?${pick(names)}=${value()}&${pick(names)}=${value()}#${value()}`;
    let link: ReturnType<typeof parseLink>;
    try {
      link = parseLink(address);
    } catch (error) {
      assert.ok(error.code === "bad-input", `${JSON.stringify(address)}: ${error}`);
      continue;
    }
    for (const url of [link.url, link.cart].filter(Boolean).map((text) => new URL(text))) {
      assert.match(url.protocol + url.username + url.password, /^https?:$/, JSON.stringify(address));
      accepted++;
    }
    assert.doesNotThrow(() => parse(formatLink(link)), JSON.stringify(address));
  }
  assert.ok(accepted > 1000);
});
