// npm run bench [-- NAME...]: each benchmark beside its peer, in one run. docs/performance.md gives the method.

import { cpus } from "node:os";
import { main } from "../scripts/lib/project.mjs";
import { buildPeers, listings, machines, processors } from "./cores.mjs";
import { row } from "./measure.mjs";

await main(async () => {
  const peers = await buildPeers();
  const benchmarks = { machines, processors, listings };
  const chosen = process.argv.slice(2);
  console.log(`${cpus()[0].model}, ${cpus().length} cores, node ${process.version}\n`);
  row("Measure", "TSPlay", "Peer", "Median ratio (range)", "Target");
  for (const [name, benchmark] of Object.entries(benchmarks)) {
    if (chosen.length === 0 || chosen.includes(name)) await benchmark(peers);
  }
});
