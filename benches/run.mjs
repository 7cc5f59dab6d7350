// npm run bench [-- NAME...]: each benchmark beside its peer, in one run. docs/performance.md gives the method.
// A name is that of a group or of one benchmark.

import { cpus } from "node:os";
import { Failure, main } from "../scripts/lib/project.mjs";
import { debugging, editor, idle, size, start, throttled } from "./browser.mjs";
import { catalogue } from "./catalogue.mjs";
import { fuse, scaling } from "./collection.mjs";
import { accuracy, promptness } from "./controls.mjs";
import { buildPeers, listings, machines, memory, processors, rewind } from "./cores.mjs";
import { row } from "./measure.mjs";
import { archive, hidden, planted } from "./playtesting.mjs";
import { proofreading } from "./proofreading.mjs";
import { link, warmth } from "./rival.mjs";

const GROUPS = {
  cores: { machines, rewind, memory, processors, listings },
  collection: { fuse, scaling },
  library: { catalogue },
  browser: { start, size, throttled, debugging, editor, idle },
  controls: { accuracy, promptness },
  playtesting: { planted, hidden, archive },
  proofreading: { proofreading },
  rival: { link, warmth },
};
const NEED_PEERS = [machines, processors];

function choose(names) {
  const known = Object.entries(GROUPS).flatMap(([group, members]) => [group, ...Object.keys(members)]);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`there is no benchmark called ${unknown}. There are: ${known.join(", ")}`);
  return Object.entries(GROUPS).flatMap(([group, members]) =>
    Object.entries(members)
      .filter(([name]) => names.length === 0 || names.includes(group) || names.includes(name))
      .map(([, benchmark]) => benchmark),
  );
}

await main(async () => {
  const chosen = choose(process.argv.slice(2));
  const peers = chosen.some((benchmark) => NEED_PEERS.includes(benchmark)) ? await buildPeers() : null;
  console.log(`${cpus()[0].model}, ${cpus().length} cores, node ${process.version}\n`);
  row("Measure", "TSPlay", "Peer", "Median ratio (range)", "Target");
  for (const benchmark of chosen) await benchmark(peers);
});
