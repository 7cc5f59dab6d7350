// The set-up scripts, with made-up ROMs and loopback origins.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "@playwright/test";
import { sha256 } from "../../scripts/lib/project.mjs";
import { describeMissing, findRoms, manifest } from "../../scripts/lib/roms.mjs";
import { listen, pathOf, sendFile } from "../../scripts/lib/static.mjs";
import { crateFolders, unpackProgram } from "../../scripts/lib/tools.mjs";
import { exec } from "../support/programs.ts";

delete process.env.TSPLAY_OFFLINE;
const [HOME, EXROM, PATCHED] = ["home", "exrom", "patched"].map((text) => Buffer.alloc(64, text));
const scratch = mkdtempSync(join(tmpdir(), "tsplay-"));

function folderWith(files) {
  const folder = mkdtempSync(join(scratch, "folder-"));
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

const served = folderWith({ "joined.rom": Buffer.concat([HOME, EXROM]), "wrong.rom": PATCHED, "index.html": "top" });
const asked = [];
const server = createServer((request, response) => {
  asked.push(request.url);
  if (request.url !== "/silent") sendFile(served, pathOf(request), request, response);
});
const port = await listen(server);
const origin = (path, offset) => ({ url: `http://127.0.0.1:${port}/${path}`, offset });
const rom = (name, image, origins, rest) => ({ name, size: 64, sha256: sha256(image), origins, ...rest });

test.afterAll(() => {
  server.closeAllConnections();
  server.close();
  rmSync(scratch, { recursive: true });
});

test("a ROM at hand is found by its hash, past a damaged copy, with no download", async () => {
  const roms = [rom("a.rom", HOME, [origin("joined.rom")]), rom("b.rom", EXROM, [origin("joined.rom", 64)])];
  const folders = [folderWith({ "a.rom": PATCHED }), undefined, folderWith({ other: Buffer.concat([HOME, EXROM]) })];
  asked.length = 0;
  assert.deepEqual([...(await findRoms(folders, { roms })).values()], [HOME, EXROM]);
  assert.deepEqual(asked, []);
});

test("origins that are silent, missing or wrong are passed over", async () => {
  const origins = [origin("silent"), origin("gone.rom"), origin("wrong.rom"), origin("joined.rom", 64)];
  assert.deepEqual((await findRoms([], { roms: [rom("b.rom", EXROM, origins)] })).get("b.rom"), EXROM);
});

test("a fallback image serves only until the real one can be had", async () => {
  const fallback = { crate: "x", path: "48.rom", sha256: sha256(PATCHED) };
  const folder = folderWith({ "a.rom": PATCHED });
  const find = async (path) =>
    (await findRoms([folder], { roms: [rom("a.rom", HOME, [origin(path)], { fallback })] })).get("a.rom");
  assert.deepEqual(await find("gone.rom"), PATCHED);
  assert.deepEqual(await find("joined.rom"), HOME);
});

test("with nothing in reach, cargo brings the Spectrum ROM and the rest are named", async () => {
  const roms = manifest.map((each) => ({ ...each, origins: [origin("gone.rom")] }));
  const found = await findRoms([], { roms, crateFolder: (name) => crateFolders().get(name) });
  assert.deepEqual([...found.keys()], ["spectrum48.rom"]);
  assert.match(describeMissing(found, "FOLDER"), /ts2068-0\.rom.*16384.*6338f94b.*ts1500\.rom.*FOLDER.*TSPLAY_ROMS/s);
});

test("a prebuilt tool is taken out of its release, and a bad release leaves nothing", async () => {
  const release = folderWith({ "tool-1.0/tool": "program", "tool-1.0/README": "words" });
  exec("tar", ["-czf", join(served, "tool.tar.gz"), "tool-1.0"], { cwd: release });
  const bin = join(folderWith({}), "bin");
  await unpackProgram(origin("wrong.rom").url, "tool", bin);
  assert.ok(!existsSync(join(bin, "tool")));
  await unpackProgram(origin("tool.tar.gz").url, "tool", bin);
  assert.equal(readFileSync(join(bin, "tool"), "utf8"), "program");
});

test("the server is on loopback, and serves nothing outside its folder", async () => {
  writeFileSync(join(scratch, "outside.txt"), "outside");
  symlinkSync(join(scratch, "outside.txt"), join(served, "link.txt"));
  const status = (path) =>
    new Promise((resolve) => get({ host: "127.0.0.1", port, path }, (answer) => resolve(answer.resume().statusCode)));

  assert.equal(server.address().address, "127.0.0.1");
  assert.equal(await status("/?zip=a"), 200);
  for (const path of ["/../outside.txt", "/%2e%2e%2foutside.txt", "/..%5coutside.txt", "/link.txt", "/%00", "/%"]) {
    assert.equal(await status(path), 404, path);
  }
});
