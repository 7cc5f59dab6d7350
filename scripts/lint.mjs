// npm run lint: formatting, lints and types, for Rust and for TypeScript.

import { join } from "node:path";
import { main, root, run } from "./lib/project.mjs";
import { installPackages, installWasmTarget, WASM_TARGET } from "./lib/tools.mjs";
import { buildWasm } from "./lib/wasm.mjs";

const runPackage = (path, args) => run(process.execPath, [join(root, "node_modules", path), ...args]);

await main(async () => {
  installPackages();
  installWasmTarget();
  runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
  run("cargo", ["fmt", "--all", "--check"]);
  run("cargo", ["clippy", "--locked", "--all-targets", "--", "-D", "warnings"]);
  run("cargo", ["clippy", "--lib", "--no-default-features", "--target", WASM_TARGET, "--", "-D", "warnings"]);
  // Crates apart from the main one. Naming a libFuzzer spares the compiling of its C++, and nothing is linked.
  const env = { CARGO_TARGET_DIR: join(root, "target"), ...process.env, CUSTOM_LIBFUZZER_PATH: join(root, "fuzz/src") };
  for (const crate of ["fuzz", "benches/peers"]) {
    const manifest = ["--manifest-path", `${crate}/Cargo.toml`];
    run("cargo", ["fmt", "--check", ...manifest]);
    run("cargo", ["clippy", "--locked", ...manifest, "--", "-D", "warnings"], { env });
  }
  // The shell is checked against the types that wasm-pack writes.
  await buildWasm();
  runPackage("typescript/bin/tsc", []);
});
