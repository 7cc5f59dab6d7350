// What the embed reads from a host page. Each test runs a whole table of pages in one tab.

import assert from "node:assert/strict";
import { join } from "node:path";
import { build } from "vite";
import { root } from "../../scripts/lib/project.mjs";
import { titleOf } from "../../www/embed/recognise.ts";
import { test as base } from "./support/fixtures.ts";

const test = base.extend({ anyRom: true });
// One worker bundles the scripts and starts the browser once.
test.describe.configure({ mode: "default" });

/** Gives the page the exports of `www/embed/NAME.ts`, as `reader`. */
async function addReader(page, name: string) {
  const lib = { entry: join(root, `www/embed/${name}.ts`), formats: ["iife"], name: "reader" };
  const [{ output }] = await build({ configFile: false, logLevel: "warn", build: { write: false, lib } });
  await page.setContent('<!doctype html><base href="https://host.example/">');
  await page.addScriptTag({ content: output[0].code });
}

/** `cases` are of a page and what `read` should make of its element `#it`. Every mismatch is reported. */
async function check(page, read: string, cases: [string, unknown][]) {
  const results = await page.evaluate(
    ([read, pages]) =>
      pages.map((html) => {
        document.body.outerHTML = html;
        return window.reader[read](document.getElementById("it"));
      }),
    [read, cases.map(([html]) => html)],
  );
  const got = cases.map(([html], index) => [html, results[index]]);
  assert.deepEqual(got, cases);
}

const IT = '<pre id="it">10 PRINT "PRESS Z TO FIRE"</pre>';
const OTHER = "<pre>10 PRINT 2</pre>";
const row = (names: string) => `<div><b>Platform(s):</b> ${names}</div>`;
const list = (...items: string[]) => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;
const models = (...names: string[]) => list(...names.map((name) => `<a href="/model/${name}/">${name}</a>`));
const EVERY_MODEL = `<h3>Platforms</h3>${models("TS 1000", "TS 1500", "TS 2068", "Sinclair QL")}`;

test("a listing's machine is the one that its page shows", async ({ page }) => {
  await addReader(page, "host-page");
  const forms = [
    "<p>Platform(s): TS 1500</p>",
    "<p>Date: 1983<br>Platform(s): TS&nbsp;1500<br>Tags: Game</p>",
    "<p><b>Date:</b> 1983 | <b>Platform:</b> TS 1500 | <b>Tags:</b> Game</p>",
    "<dl><dt>Date</dt><dd>1000</dd><dt>Platform(s)</dt><dd>TS 1500</dd><dt>From</dt><dd>ZX81</dd></dl>",
    "<table><tr><th>Platform(s):</th>\n<td><a>TS 1500</a></td></tr></table>",
    "<div><div>PLATFORM</div><div><span>TS 1500</span></div></div>",
    "<span>Platform(s)</span><span>:</span><span>TS 1500</span><span>Tags:</span><span>ZX81</span>",
    `<h3>Platforms</h3>${list("TS 1500")}`,
    "<aside><dl><dt>Machine</dt><dd>Timex Sinclair 1500</dd></dl></aside>",
    '<p>Tags: <a href="/tag/game/">Game</a>, <a href="/tag/ts1500/">TS 1500</a></p>',
    '<p>Model: <a href="/model/ts-1500/">Timex/Sinclair 1500</a></p>',
  ];
  const spellings = {
    ts1000: ["TS 1000", "TS-1000 (16K)", "Timex/Sinclair 1000", "Sinclair ZX81", "ZX-80", "PC8300", "TS 1500, TS 1000"],
    ts1500: ["T/S 1500", "<a>Sinclair QL</a>, <a>TS 1500</a>"],
    spectrum: ["ZX Spectrum", "Sinclair ZX Spectrum 48K", "Timex Computer 2048"],
  };
  const unsaid = ["TS 2068", "Timex Computer 2068", "TS 1000, TS 2068", "TS 2068, ZX Spectrum", "Sinclair QL", "Z88"];
  await check(page, "machineOf", [
    ...forms.flatMap((form) => [form + IT, `<article>${IT}${form}</article>`].map((html) => [html, "ts1500"])),
    ...Object.entries(spellings).flatMap(([machine, names]) => names.map((name) => [row(name) + IT, machine])),
    ...unsaid.map((name) => [row(name) + IT, undefined]),

    [`<article class="model-ts-1500 tag-zx81">${IT}</article>`, "ts1500"],
    [`<article class="model-ts-1500"><div>Tags: ZX81${IT}</div></article>`, "ts1500"],
    [`<article class="tag-1500 tag-top-1000-games">${IT}</article>`, undefined],
    [`<article>${IT}<footer><a rel="tag" href="/tag/zx81/">Old</a></footer></article>`, "ts1000"],
    [`<article class="tag-zx81">${row("TS 2068")}${IT}</article>`, undefined],
    [`${row("TS 1000")}<pre id="it" data-machine="spectrum"></pre>`, "spectrum"],

    // The rest of the site, prose and listings say nothing.
    [`<nav><h3>Models</h3>${models("TS 1000")}</nav>${IT}`, undefined],
    [`${IT}<footer><h3>Models</h3>${models("TS 1000")}</footer>`, undefined],
    [`<body class="tag-zx81"><div><aside>${EVERY_MODEL}</aside>${IT}</div>`, "ts1000"],
    [`<div>${EVERY_MODEL}</div>${row("TS 1500")}${IT}<div>${EVERY_MODEL}</div>`, "ts1500"],
    [`${IT}<div class="related-posts">${row("TS 1000")}</div>`, undefined],
    [`<p>It came from another platform: <a href="/model/zx81/">ZX81</a>.</p>${IT}`, undefined],
    [`<div>Tags: Game</div><p>Ported from the <a>ZX81</a></p>${IT}`, undefined],
    [`${row("TS 1500")}<p>ZX81 owners may try it too.</p>${IT}`, "ts1500"],
    ['<pre>1 REM, PLATFORM: ZX81</pre><pre id="it">1 REM, PLATFORM: ZX81</pre>', undefined],

    // The nearest wins, and a neighbour's is not borrowed.
    [`<div>${row("TS 1000")}${OTHER}</div><div>${IT}${row("TS 1500")}</div>`, "ts1500"],
    [`${row("TS 1000")}${OTHER}${row("TS 1500")}${IT}${row("ZX Spectrum")}${OTHER}`, "ts1500"],
    [`<article>${row("TS 1000")}</article><article>${IT}</article>`, undefined],
    [list(row("TS 1000") + OTHER, IT), undefined],
    [`<table><tr><th>Code<th>Platform<tr><td>${OTHER}<td>TS 1000<tr><td>${IT}<td>TS 1500</table>`, "ts1500"],
  ]);
  await check(page, "isForQl", [
    [row("Sinclair QL") + IT, true],
    [`<article class="model-sinclair-ql">${IT}</article>`, true],
    [row("Sinclair QL, TS 2068") + IT, false],
    [`<nav>${row("Sinclair QL")}</nav>${IT}`, false],
  ]);
});

const ZIPS = "https://archive.org/download/timex-sinclair-software-archive";
const link = (name: string) => `<a href="${ZIPS}/${name}.zip">${name}</a>`;
const LINK = link("Own").replace("<a", '<a id="it"');
const ABOUT = "A frog has to cross a busy road.";
const [OURS, THEIRS] = ["Press J to hop.", "Press K to dive."];
const keys = (...paragraphs: string[]) => ({ about: "keys", paragraphs });
const described = { about: "program", paragraphs: [ABOUT] };

test("a program's notes are what its own part of the page says of the keys", async ({ page }) => {
  await addReader(page, "notes/notes");
  const sentences = [
    "Steer with keys 5 and 8.",
    "The “Z” key drops a bomb.",
    "Here 6 and 7 move the bat.",
    "Use the arrow keys.",
    "The layout is Q=up, A=down.",
    "It goes left (Z) or right (M).",
    "The menu has options 1 (play) and 2 (help).",
    "Hold SPACE for more speed.",
    "It is played with a joystick.",
  ];
  const notKeys = [
    "<h2>Key Variables</h2><table><tr><th>Name<th>Use<tr><td>X<td>Column<tr><td>Y<td>Row</table>",
    "<h2>Key BASIC Idioms</h2><p>A key idea is the loop.</p><h2>Control Flow</h2><p>It runs from top to bottom.</p>",
    list("Lines 1 to 9 wait for a key press.", "A bat flies by."),
    ...["nav", "footer", "aside", "p hidden", 'p style="display:none"', "script", "article", "pre"].map(
      (tag) => `<${tag}>${THEIRS}</${tag.split(" ")[0]}>`,
    ),
    '<p>10 PRINT "PRESS K TO DIVE"</p>',
  ];
  const [a, b] = [link("A"), link("B")];
  const indexes = [
    list(`${a} ${THEIRS}`, `${LINK}<p>${OURS}</p>`, `${b} ${THEIRS}`),
    `<table><tr><td>${a}<td>${THEIRS}<tr><td>${LINK}<td>${OURS}</table>`,
    `<dl><dt>${a}<dd>${THEIRS}<dt>${LINK}<dd><p>It hops.</p><p>${OURS}</p><dt>${b}<dd>${THEIRS}</dl>`,
    `<h2>A</h2>${a}<h2>Keys</h2>${THEIRS}<h2>Own</h2>${LINK}<h2>Keys</h2>${OURS}<h2>B</h2>${THEIRS}${b}`,
    `<h1>Games</h1><h2>Own</h2><p>${OURS}</p><h3>Get it</h3>${LINK}<h2>B</h2><p>${THEIRS}</p><h3>Get it</h3>${b}`,
    `<p>${a}</p><p>${THEIRS}</p><p>${LINK}</p><p>${OURS}</p><p>${b}</p><p>${THEIRS}</p>`,
    `<p>${THEIRS}</p><p>${a}</p><p>${OURS}</p><p>${LINK}</p><p>${THEIRS}</p><p>${b}</p>`,
    `<p>${THEIRS}</p>${OTHER}<p>${OURS}</p>${IT}<p>${THEIRS}</p>${OTHER}`,
  ];
  const named = (selector: string) => `<pre id="it" data-notes="${selector}">10 STOP</pre>`;
  await check(page, "notesFor", [
    ...sentences.map((sentence) => [`<p>${ABOUT} ${sentence} Good luck.</p>${IT}`, keys(sentence)]),
    ...notKeys.map((html) => [`<p>${ABOUT}</p>${html}${LINK}`, described]),
    [`<h1>Frog</h1><p>It is on a tape. Download the tape.</p>${row("TS 1000")}<p>${ABOUT}</p>${IT}`, described],
    [`<h1>Frog</h1>${row("TS 1000")}${LINK}${IT}`, undefined],

    [
      `<p>${ABOUT} ${OURS}</p><h2>How to play</h2><p>Dodge the cars.</p><h2>History</h2><p>It is old.</p>${IT}`,
      keys("Dodge the cars.", OURS),
    ],
    [`<p><b>Controls:</b><br>Q up<br>A down</p>${IT}`, keys("Q up", "A down")],
    [`<details><summary>Instructions</summary>Dodge the cars.</details>${IT}`, keys("Dodge the cars.")],
    [
      `<table><tr><th>Action<th>Key<tr><td>left<td>5<tr><td>honk<td><kbd>H</kbd></table>${IT}`,
      keys("5: left", "H: honk"),
    ],
    [`<dl><dt>5<dd>left<dt>8<dd>right</dl>${IT}`, keys("5: left", "8: right")],
    [list("Q – up", "A – down", "H – honk") + IT, keys("Q – up", "A – down", "H – honk")],
    [`<p>${ABOUT} ${OURS}</p><p>Line 90 tests key J.</p>${IT}`, keys(OURS)],
    [`<p>${ABOUT}</p><p>Line 90 tests key J.</p>${IT}`, keys("Line 90 tests key J.")],
    [`<p>${`${OURS} `.repeat(99)}</p>${IT}`, keys(`${OURS} `.repeat(50).trim())],

    ...indexes.map((html) => [html, keys(OURS)]),
    [list(`${a} ${THEIRS}`, LINK), undefined],
    [`<p>${ABOUT}</p>${list(a, b, link("C"), LINK)}`, undefined],
    [list(`<a href="${ZIPS}/Own.zip#a.tap">A</a> ${THEIRS}`, LINK.replace(".zip", ".zip#b.tap")), undefined],
    // Two versions or parts of one program share its notes.
    [`<p>${OURS}</p>${list(a, LINK)}`, keys(OURS)],
    [`<p>${OURS}</p><h2>Source</h2>${OTHER}${IT}`, keys(OURS)],

    [`<p>${THEIRS}</p>${named("#help")}<div id="help" hidden><p>Hop.</p><p>Win.</p></div>`, keys("Hop.", "Win.")],
    [list('<i class="help">Dive.</i>', `<i class="help">Hop.</i>${named(".help")}`), keys("Hop.")],
    [`<p>${OURS}</p>${named("#absent")}`, keys(OURS)],
    [`<p>${OURS}</p>${named("p[")}`, keys(OURS)],
  ]);

  const rows = Array.from({ length: 3000 }, (_, n) => `<tr><td>${link(`Game${n}`)}<td>${THEIRS}`);
  await check(page, "notesFor", [[`<table>${rows.join("")}<tr><td>${LINK}<td>${OURS}</table>`, keys(OURS)]]);
});

test("a compilation's programs have their own titles, and a zip's namesake has the zip's", () => {
  const club = "Club Tape 3 (198x)(-)(TS2068).zip";
  for (const [file, member, program, title] of [
    [club, "Club Tape 3 (198x)(-)(TS2068)/Chess (1983)(Smith).tap", undefined, "Chess (Club Tape 3)"],
    [club, "side a.tap", "On Error", "On Error (Club Tape 3)"],
    [club, "Chess.tap", "2", "Chess (Club Tape 3)"],
    [club, undefined, undefined, "Club Tape 3"],
    ["Road Race (1984).zip", "tapes/ROADRACE.TAP", undefined, "Road Race"],
    ["Pelmanism (1984).zip", "PELMAN.tap", undefined, "Pelmanism"],
    ["Chess (1984).zip", "Chess II.tap", undefined, "Chess II (Chess)"],
  ]) {
    assert.equal(titleOf({ file, member, program }), title);
  }
});
