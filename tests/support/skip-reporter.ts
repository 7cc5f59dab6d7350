// Adds each skipped test, with its reason, to the list that `npm test` ends with.

import { appendFileSync } from "node:fs";
import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";

export default class SkipReporter implements Reporter {
  onTestEnd(test: TestCase, result: TestResult) {
    if (result.status !== "skipped" || !process.env.TSPLAY_SKIPS) return;
    const reason = test.annotations.find(({ type }) => type === "skip")?.description ?? "it did not run";
    appendFileSync(process.env.TSPLAY_SKIPS, `${test.title}: ${reason}\n`);
  }

  printsToStdio = () => false;
}
