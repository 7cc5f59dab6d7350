// Counts the tests that did not run. Rust's tests and Playwright's each add a line to the file that TSPLAY_SKIPS names.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure, say } from "./project.mjs";

/** Runs tests, and ends by listing and counting those that were skipped. In CI, any skip is a failure. */
export async function countingSkips(runTests) {
  const folder = mkdtempSync(join(tmpdir(), "tsplay-"));
  const file = join(folder, "skips.txt");
  writeFileSync(file, "");
  process.env.TSPLAY_SKIPS = file;
  let count;
  try {
    await runTests();
  } finally {
    count = report(readFileSync(file, "utf8").match(/.+/g) ?? []);
    rmSync(folder, { recursive: true });
  }
  if (count > 0 && process.env.CI) throw new Failure(`CI may skip no test, and it skipped ${count}`);
}

function report(lines) {
  // A Rust test writes a line for each thing that it lacks.
  const byTest = new Map(lines.map((line) => [/^\w+::\S+/.exec(line)?.[0] ?? line, line]));
  for (const line of byTest.values()) say(`skipped ${line}`);
  say(byTest.size === 1 ? "1 test was skipped" : `${byTest.size} tests were skipped`);
  return byTest.size;
}
