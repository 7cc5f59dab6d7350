// npm test, and with --slow npm run test:slow. Both have built dist/ by now.

import { join } from "node:path";
import { findHeadlessShell } from "./lib/chromium.mjs";
import { attempt, main, root, run, say } from "./lib/project.mjs";
import { countingSkips } from "./lib/skips.mjs";

/** The Z80 is generic, so the long suites compile it in the tests' own crate. */
const OPTIMISED = ["--config", "profile.dev.package.tsplay.opt-level=2"];

function installChromium() {
  if (!findHeadlessShell() && !process.env.TSPLAY_OFFLINE) {
    say("no Chromium was found, so Playwright will try to download one");
    const env = { ...process.env, PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: "10000" };
    const playwright = join(root, "node_modules/playwright-core/cli.js");
    attempt(process.execPath, [playwright, "install", "--no-shell", "chromium"], { env });
  }
}

await main(async () => {
  const slow = process.argv.includes("--slow");
  installChromium();
  await countingSkips(async () => {
    run(
      "cargo",
      slow
        ? ["test", ...OPTIMISED, "--test", "cpu", "--test", "integration", "--", "--ignored"]
        : ["test", "--workspace"],
    );
    run(process.execPath, [
      join(root, "node_modules/@playwright/test/cli.js"),
      "test",
      "--project",
      ...(slow ? ["slow-browser", "slow"] : ["unit", "browser"]),
    ]);
  });
});
