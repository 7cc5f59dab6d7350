// The count of skipped tests that `npm test` ends with.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "@playwright/test";
import { root } from "../../scripts/lib/project.mjs";
import { outcome } from "../support/programs.ts";

const folder = mkdtempSync(join(tmpdir(), "tsplay-"));
test.afterAll(() => rmSync(folder, { recursive: true }));
const script = (name) => JSON.stringify(pathToFileURL(join(root, "scripts/lib", name)).href);
const quoted = (path) => JSON.stringify(join(root, path));

/** Runs these Playwright tests as `npm test` would, after Rust's tests have written these lines. */
function testRun(tests: string, rustLines: string, CI: string) {
  const imports = `const { test } = require(${quoted("node_modules/@playwright/test")});`;
  writeFileSync(join(folder, "some.test.cjs"), imports + tests);
  const program = `
    import { appendFileSync } from "node:fs";
    import { main, run } from ${script("project.mjs")};
    import { countingSkips } from ${script("skips.mjs")};
    await main(() => countingSkips(() => {
      appendFileSync(process.env.TSPLAY_SKIPS, ${JSON.stringify(rustLines)});
      const reporter = ["--reporter", ${quoted("tests/support/skip-reporter.ts")}];
      run(process.execPath, [${quoted("node_modules/@playwright/test/cli.js")}, "test", ...reporter], { cwd: "." });
    }));`;
  const env = { PATH: process.env.PATH, CI };
  return outcome(process.execPath, ["--input-type=module", "--eval", program], { env, cwd: folder });
}

const ONE_SKIPPED = 'test("runs", () => {}); test("waits", () => test.skip(true, "it needs a browser"));';

test("skips of both kinds are named and counted, each test once", async () => {
  const { status, stderr } = await testRun(ONE_SKIPPED, "cpu::zex: it needs a\ncpu::zex: it needs b\n", "");
  assert.equal(status, 0);
  assert.match(stderr, /skipped cpu::zex.*\n.*skipped waits: it needs a browser\n.*2 tests were skipped\n$/);
});

test("CI fails on a skip of either kind, and only then", async () => {
  assert.equal((await testRun(ONE_SKIPPED, "", "true")).status, 1);
  assert.equal((await testRun('test("runs", () => {});', "cpu::zex: it needs a\n", "true")).status, 1);
  const clean = await testRun('test("runs", () => {});', "", "true");
  assert.deepEqual([clean.status, clean.stderr], [0, "tsplay: 0 tests were skipped\n"]);
});
