// Which games are thinned out, and what a program in a zip is called.

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { titleInZip } from "../../www/player/session/title.ts";
import { latest, versionOf } from "../../www/work/item.ts";
import { surplus } from "../../www/work/thinning.ts";
import { seeded } from "./random.ts";

test("thinning takes only short games and earlier stages, and never a costlier for a cheaper", () => {
  const { below, pick } = seeded(23);
  let thinned = 0;
  for (let run = 0; run < 200; run++) {
    let games = [];
    for (let time = 1; time <= 40; time++) {
      const from = below(4) === 0 && pick(games);
      const keys = (from?.keys ?? 0) + pick([1, 1, 2, 5, 9, 29, 200]);
      const isKept = from?.isKept || below(12) === 0;
      games.unshift({ id: `g${time}`, kind: "game", time, keys, isKept, follows: from ? versionOf(from) : undefined });
      const [ends, gone] = [latest(games), surplus(games)];
      const left = games.filter((game) => !gone.includes(game));
      for (const game of gone) {
        assert.ok(!game.isKept && game !== games[0]);
        if (ends.includes(game)) assert.ok(game.keys < 30 && left.filter(({ keys }) => keys >= game.keys).length >= 5);
      }
      thinned += gone.length;
      games = left;
    }
    assert.ok(latest(games).filter(({ keys, isKept }) => keys < 30 && !isKept).length <= 9);
  }
  assert.ok(thinned > 1000);
});

test("a member is named only where its zip holds several programs", () => {
  const titleOf = (title, member, ...others) =>
    titleInZip({ title, member, members: [member, ...others].map((path) => ({ path })) });
  assert.equal(titleOf("Pelmanism", "x/PELMAN.tap", "x/Pelman (1984).wav"), undefined);
  assert.equal(titleOf("Club Tape", "side a/Chess (1983)(T/S 2068).tap", "Go.tap"), "Chess (Club Tape)");
  assert.equal(titleOf("Club Tape", "Club Tape (198x)(TS2068)/Chess.tap", "Go.tap"), "Chess (Club Tape)");
  assert.equal(titleOf("Chess", "chess.tap", "openings.tap"), undefined);
  assert.equal(titleOf("Chess", "Chess II.tap", "chess.tap"), "Chess II");
});
