// node scripts/wasm.mjs: makes build/pkg/ alone.

import { main } from "./lib/project.mjs";
import { installPackages } from "./lib/tools.mjs";
import { buildWasm } from "./lib/wasm.mjs";

await main(() => {
  installPackages();
  return buildWasm();
});
