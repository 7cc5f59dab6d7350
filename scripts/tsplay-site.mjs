#!/usr/bin/env node
// The npm package's command. The package holds the built site but no ROM, so those are found first.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Failure, main, root, say } from "./lib/project.mjs";
import { cacheRoms, describeMissing, findRoms, replacementsIn, romCache, storeRoms } from "./lib/roms.mjs";
import { serve } from "./lib/serve.mjs";

const USAGE = `Usage: tsplay-site             serve TSPlay on 127.0.0.1, port 8068 or PORT
       tsplay-site --copy DIR  copy it to a folder, for any static host

ROMs come from TSPLAY_ROMS, from ${romCache}, or from their public origins.`;

function readOptions() {
  try {
    return parseArgs({ options: { copy: { type: "string" }, help: { type: "boolean", short: "h" } } }).values;
  } catch (error) {
    say(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

function copy(dist, roms, folder) {
  try {
    // A host's own settings outlive an update.
    cpSync(join(dist, "settings.js"), join(folder, "settings.js"), { force: false });
    cpSync(dist, folder, { recursive: true, filter: (path) => !path.endsWith("settings.js") });
    storeRoms(roms, join(folder, "roms"));
  } catch (error) {
    throw new Failure(`could not copy the site to ${folder}: ${error.message}`);
  }
  console.log(`TSPlay is in ${folder}`);
}

await main(async () => {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  const roms = await findRoms([process.env.TSPLAY_ROMS, romCache]);
  cacheRoms(roms);
  const missing = describeMissing(roms, romCache);
  if (missing) say(missing);
  const dist = join(root, "dist");
  const all = new Map([...roms, ...replacementsIn(process.env.TSPLAY_ROMS)]);
  return options.copy ? copy(dist, all, options.copy) : serve(dist, all);
});
