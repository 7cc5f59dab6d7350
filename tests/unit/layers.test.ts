// Dependencies in www/ point one way.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { test } from "node:test";
import { filesIn, root } from "../../scripts/lib/project.mjs";

/** Each may use only itself and the rows below. */
const ROWS = [
  ["site"],
  ["editor", "embed"],
  ["library", "player"],
  ["source"],
  ["core"],
  ["player-api.ts", "service-worker.ts", "settings.js", "settings.d.ts"],
];
const IMPORT = /(?:^(?:import|export)( type)? (?:[^";]* from )?|\b(import)\()"(\.[^"]*)"/gm;

const www = join(root, "www");
const imports = filesIn(www)
  .filter((file) => /\.[jt]s$/.test(file))
  .flatMap((file) =>
    [...readFileSync(join(www, file), "utf8").matchAll(IMPORT)].map(([, type, lazy, path]) => ({
      from: file,
      to: posix.join(posix.dirname(file), path),
      atLoad: !type && !lazy,
    })),
  );
const partOf = (file) => file.split("/")[0];
const rowOf = (file) => ROWS.findIndex((row) => row.includes(partOf(file)));

test("each folder of www/ uses only those below it, and core.ts alone touches the wasm", () => {
  assert.ok(imports.length > 200);
  const allowed = ({ from, to }) =>
    to.startsWith("../")
      ? from === "core/core.ts"
      : rowOf(from) >= 0 && (partOf(from) === partOf(to) || rowOf(from) < rowOf(to));
  assert.deepEqual(
    imports.filter((each) => !allowed(each)),
    [],
  );
});

test("no file of www/ needs itself, by any path, in order to load", () => {
  const sound = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path, file].join(" > "));
    if (sound.has(file)) return;
    for (const { from, to, atLoad } of imports) if (atLoad && from === file) visit(to, [...path, file]);
    sound.add(file);
  };
  for (const { from } of imports) visit(from, []);
});
