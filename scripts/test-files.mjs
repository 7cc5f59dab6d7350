// node scripts/test-files.mjs FILE... [--test-name-pattern=TEXT]: runs some TypeScript tests against dist/ as it stands.

import { resolve } from "node:path";
import { runNodeTests } from "./lib/node-tests.mjs";
import { Failure, main } from "./lib/project.mjs";

await main(() => {
  const args = process.argv.slice(2);
  const files = args.filter((arg) => !arg.startsWith("--")).map((file) => resolve(file));
  if (!files.length) throw new Failure("name the test files to run, such as tests/browser/embed.test.ts");
  return runNodeTests(
    files,
    args.filter((arg) => arg.startsWith("--")),
  );
});
