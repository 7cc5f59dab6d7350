import { join } from "node:path";
import { root, say } from "./project.mjs";
import { cacheRoms, describeMissing, findRoms, romCache, storeRoms } from "./roms.mjs";
import { crateFolders, installPackages } from "./tools.mjs";
import { buildWasm } from "./wasm.mjs";

/** From a fresh clone to dist/. Each step is skipped when it has nothing to do. */
export async function build() {
  installPackages();

  const romFolder = join(root, "roms");
  const folders = [romFolder, process.env.TSPLAY_ROMS, join(root, "../shared/roms"), romCache];
  const roms = await findRoms(folders, { crateFolder: (name) => crateFolders().get(name) });
  storeRoms(roms, romFolder);
  cacheRoms(roms);

  await buildWasm();
  // These use npm packages, which may not have been there when this script began.
  await (await import("./bundle.mjs")).bundle(join(root, "dist"));
  await (await import("./plugin.mjs")).zipPlugin(join(root, "dist"), join(root, "build/tsplay-wordpress.zip"));
  say("the site is in dist/, and the WordPress plugin in build/tsplay-wordpress.zip");

  // Last, so that it is not lost above the compiler's output.
  const missing = describeMissing(roms, romFolder);
  if (missing) say(missing);
}
