// npm run lint: formatting, lints and types, for Rust and for TypeScript.

import { join } from "node:path";
import { main, root, run } from "./lib/project.mjs";
import { installPackages, installWasmTarget, WASM_TARGET } from "./lib/tools.mjs";
import { buildWasm } from "./lib/wasm.mjs";

const runPackage = (path, args) => run(process.execPath, [join(root, "node_modules", path), ...args]);
const clippy = (args, options) => run("cargo", ["clippy", "--locked", ...args, "--", "-D", "warnings"], options);

await main(async () => {
  installPackages();
  installWasmTarget();
  runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
  run("cargo", ["fmt", "--all", "--check"]);
  clippy(["--workspace", "--all-targets"]);
  // The web crates are empty on any other target.
  const web = ["--target", WASM_TARGET, "--package", "tsplay-web"];
  clippy(web);
  clippy([...web, "--features", "ts1000"]);
  clippy([...web, "--features", "full", "--package", "tsplay-web-codecs"]);
  // Crates apart from the workspace. Naming a libFuzzer spares the compiling of its C++, and nothing is linked.
  const env = { CARGO_TARGET_DIR: join(root, "target"), ...process.env, CUSTOM_LIBFUZZER_PATH: join(root, "fuzz/src") };
  for (const crate of ["fuzz", "benches/peers"]) {
    const manifest = ["--manifest-path", `${crate}/Cargo.toml`];
    run("cargo", ["fmt", "--check", ...manifest]);
    clippy(manifest, { env });
  }
  // The shell is checked against the types that wasm-pack writes.
  await buildWasm();
  runPackage("typescript/bin/tsc", []);
});
