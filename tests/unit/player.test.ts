import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { loadCore } from "../../scripts/lib/node-core.mjs";
import { pictureScale } from "../../www/player/screen/fit.ts";
import { SampleQueue } from "../../www/player/sound/sample-queue.ts";
import { findKeyword } from "../../www/player/views/controls/keywords.ts";
import { boardOf, givesNow } from "../../www/player/views/controls/legends.ts";
import { Shifts } from "../../www/player/views/controls/shifts.ts";

test("the picture takes a whole scale where that wastes little, and never loses paper", () => {
  assert.equal(pictureScale(640, 480), 2);
  assert.equal(pictureScale(1170, 861), 4, "a 390-point phone at 3x, with the border trimmed");
  assert.equal(pictureScale(400, 300), 1.25);
  for (let width = 100; width < 4000; width += 37) {
    for (let height = 100; height < 2400; height += 41) {
      const scale = pictureScale(width, height);
      assert.ok(256 * scale <= width && 192 * scale <= height);
      assert.ok(scale >= 0.85 * Math.min(width / 320, height / 240));
    }
  }
});

test("a mapping survives its link, and a bad entry spoils only itself", async () => {
  const { formatMapping, parseMapping } = await loadCore();
  const text = "up:CAPS-7,left:5,fire:stick,buttons:5.8.ENTER.SYM-P";
  const { mapping, bad } = parseMapping(text);
  assert.deepEqual(mapping, { left: "5", up: "CAPS+7", fire: "STICK", buttons: ["5", "8", "ENTER", "SYM+P"] });
  assert.deepEqual(bad, []);
  assert.equal(formatMapping(mapping), text);
  assert.deepEqual(parseMapping("left:banana,RIGHT:p,jump:1,buttons:<b>,down"), {
    mapping: { right: "P" },
    bad: ["left:banana", "jump:1", "buttons:<b>", "down"],
  });
});

test("a keyword is found with the keys that make it", () => {
  const steps = (machine, word) => findKeyword(boardOf(machine), word)?.steps;
  assert.deepEqual(steps("ts2068", "beep"), ["CAPS+SYM", "SYM+Z"]);
  assert.deepEqual(steps("ts2068", "go to"), ["G"]);
  assert.deepEqual(steps("ts2068", "randomize"), ["T"]);
  assert.deepEqual(steps("ts2068", "in"), ["CAPS+SYM", "SYM+I"]);
  assert.deepEqual(steps("ts2068", "stick"), ["CAPS+SYM", "SYM+S"]);
  assert.deepEqual(steps("ts1000", "inkey$"), ["CAPS+ENTER", "B"]);
  assert.deepEqual(steps("ts1000", "then"), ["CAPS+3"]);
  assert.equal(steps("spectrum", "stick"), undefined);
});

test("a phone's key follows the cursor and the shifts", () => {
  const board = boardOf("ts2068");
  const p = board.rows[1][9];
  const gives = (cursor, ...shifts) => givesNow(board, p, cursor, new Set(shifts));
  assert.deepEqual(
    [gives("K"), gives("L"), gives("L", "SYM"), gives("E"), gives("E", "SYM")],
    ["PRINT", undefined, '"', "TAB", "RESET"],
  );
});

test("a tapped shift latches for one key, and a held one lasts while it is held", () => {
  const shifts = new Shifts();
  const tap = (shift) => {
    const both = shifts.down(1, shift);
    shifts.up(1);
    return both;
  };
  tap("SYM");
  assert.deepEqual([shifts.apply("P"), shifts.apply("P")], ["SYM+P", "P"]);
  tap("CAPS");
  tap("CAPS");
  assert.equal(shifts.apply("A"), "A");
  shifts.down(1, "CAPS");
  assert.deepEqual([shifts.apply("A"), shifts.apply("B")], ["CAPS+A", "CAPS+B"]);
  shifts.up(1);
  assert.equal(shifts.apply("C"), "C");
  assert.deepEqual([tap("CAPS"), tap("SYM"), shifts.apply("Z")], [false, true, "Z"]);
});

test("the sound queue waits to fill, fades when it runs dry, and drops a backlog", () => {
  const queue = new SampleQueue();
  const chunk = (frames) => Float32Array.from({ length: frames * 2 }, (_, at) => (at % 2 ? -0.5 : 0.5));
  const play = (frames) => {
    const [left, right] = [new Float32Array(frames), new Float32Array(frames)];
    queue.fill(left, right);
    return { left, right };
  };
  queue.push(chunk(60), 100);
  assert.equal(Math.max(...play(10).left), 0);
  queue.push(chunk(60), 100);
  const { left, right } = play(2000);
  assert.deepEqual([left[119], right[119], queue.consumed, queue.underruns], [0.5, -0.5, 120, 1]);
  assert.ok(left.slice(1).every((sample, at) => Math.abs(sample - left[at]) < 0.01) && left[1999] < 0.001);

  queue.push(chunk(1000), 100);
  queue.push(new Float32Array(60), 100);
  assert.equal(queue.consumed, 150, "silence is skipped first");
  queue.push(chunk(100), 100);
  assert.equal(queue.consumed, 1150);
});
