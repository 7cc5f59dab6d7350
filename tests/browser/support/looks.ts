// Pictures and checks of access.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Frame, Page } from "@playwright/test";
import { root } from "../../../scripts/lib/project.mjs";

/** Saves build/screenshots/NAME.png, for a person to look at. */
export async function screenshot(page: Page, name: string) {
  await page.screenshot({ path: join(root, "build/screenshots", `${name}.png`) });
}

/** Fails if axe-core finds anything serious or critical. */
export async function assertAccessible(where: Page | Frame) {
  await where.evaluate(readFileSync(join(root, "node_modules/axe-core/axe.min.js"), "utf8"));
  const { violations } = await where.evaluate(() => globalThis.axe.run({ iframes: false, preload: false }));
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
    [],
  );
}
