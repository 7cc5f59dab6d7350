// node scripts/bundle.mjs: makes dist/ from www/, build/pkg/, roms/ and tapes/. It runs no Rust, so it is quick.

import { join } from "node:path";
import { bundle } from "./lib/bundle.mjs";
import { main, root } from "./lib/project.mjs";

await main(() => bundle(join(root, "dist")));
