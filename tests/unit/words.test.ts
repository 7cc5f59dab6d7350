// The page cuts a query as the command cuts the programs' text. Both are held to one table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { root } from "../../scripts/lib/project.mjs";
import { words } from "../../www/catalogue/words.ts";

test("words are cut as the index cuts them", () => {
  for (const [text, expected] of JSON.parse(readFileSync(join(root, "tests/collection/words.json"), "utf8")))
    assert.deepEqual(words(text), expected);
});
