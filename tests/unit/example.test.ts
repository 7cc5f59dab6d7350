// The crate's example, which is also the first page of its documentation.

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { root } from "../../scripts/lib/project.mjs";
import { exec } from "../support/programs.ts";
import { needRoms } from "../support/shared.ts";

test("cargo run --example hello greets Ada", () => {
  needRoms();
  const printed = exec("cargo", ["run", "--quiet", "--example", "hello"], { cwd: root });
  assert.match(printed, /^Hello, Ada$/m);
});
