import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { filesIn, root } from "./project.mjs";

/** Makes the zip that WordPress installs: the plugin, with the whole site inside it. */
export function zipPlugin(dist, zipPath) {
  const entries = (folder, prefix) => filesIn(folder).map((path) => [prefix + path, readFileSync(join(folder, path))]);
  const files = [...entries(join(root, "wordpress"), "tsplay/"), ...entries(dist, "tsplay/player/")];
  writeFileSync(zipPath, zipSync(Object.fromEntries(files)));
}
