// The wasm against the command line: the same start and the same keys give the same state, byte for byte.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "@playwright/test";
import { loadCore, openFile } from "../../scripts/lib/node-core.mjs";
import { tsplay } from "../support/command.ts";

const KEYS = "ab{WAIT 0.7}8";
const PROGRAMS = {
  ts2068: "10 SOUND RND*13,RND*255: OUT 254,RND*31: PLOT RND*255,RND*175: PRINT INKEY$;: POKE 23692,9: GO TO 10",
  spectrum: "10 OUT 255,RND*7: BEEP .002,RND*30: CIRCLE 99,99,RND*50: PRINT INKEY$;: PAUSE 1: GO TO 10",
  ts1000: "10 PLOT RND*63,RND*43\n20 PRINT AT 0,0;INKEY$\n30 IF RND<.1 THEN FAST\n40 IF RND<.5 THEN SLOW\n50 GOTO 10",
  ts1500: "10 PRINT AT RND*20,RND*30;INKEY$;SIN RND\n20 PAUSE 3\n30 GOTO 10",
};

const folder = mkdtempSync(join(tmpdir(), "tsplay-"));
test.afterAll(() => rmSync(folder, { recursive: true }));

async function inWasm(name, machine, realTape, keys, seconds) {
  const emulator = openFile(await loadCore(), readFileSync(join(folder, name)), { name, machine, realTape });
  emulator.setAudio(44_100, true);
  emulator.typeKeys(keys);
  emulator.runSeconds(seconds);
  return Buffer.from(emulator.saveState());
}

async function natively(file, machine, realTape, keys, seconds) {
  const options = ["--machine", machine, "--keys", keys, "--seconds", `${seconds}`, "--save-state", "native.tsplay"];
  const { status, stderr } = await tsplay(["run", file, ...options, ...(realTape ? ["--real-tape"] : [])], {}, folder);
  assert.equal(status, 0, stderr);
  return readFileSync(join(folder, "native.tsplay"));
}

for (const [machine, listing] of Object.entries(PROGRAMS)) {
  test(`the ${machine} is the same in wasm, and goes on there from a native state`, async () => {
    writeFileSync(join(folder, "program.bas"), listing);
    for (const realTape of [false, true]) {
      const start = ["program.bas", machine, realTape, KEYS, 4.321];
      const native = await natively(...start);
      assert.ok(native.equals(await inWasm(...start)), `from the start, real tape ${realTape}`);

      writeFileSync(join(folder, "saved.tsplay"), native);
      const onward = ["saved.tsplay", machine, false, KEYS, 3];
      const later = await natively(...onward);
      assert.ok(!later.equals(native) && later.equals(await inWasm(...onward)), "from the saved state");
    }
  });
}
