import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { licenceOf } from "./licences.mjs";
import { withoutPanicWording } from "./panics.mjs";
import { filesIn, output, root, run, say, TO_STDERR, unlessFresh } from "./project.mjs";
import { split } from "./split.mjs";
import { crateFolders, installWasmTarget, installWasmTools, WASM_TARGET } from "./tools.mjs";
import { formsOf } from "./wat.mjs";

/** Those that Rust's wasm target uses by default, and that every browser since Safari 15 has. */
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];
/** The lowest memory is the far end of Rust's stack. A second round of -Oz saves another kilobyte. */
const SHRINK = ["--low-memory-unused", "-Oz", "-Oz"];

/** Makes build/pkg/, unless nothing that goes into it has changed. */
export function buildWasm() {
  const pkg = join(root, "build/pkg");
  const sources = filesIn(join(root, "src")).filter((path) => !path.startsWith("bin/"));
  const inputs = [
    "Cargo.toml",
    "Cargo.lock",
    "roms/manifest.json",
    ...["wasm", "wat", "panics", "split"].map((name) => `scripts/lib/${name}.mjs`),
  ];
  return unlessFresh(pkg, [...inputs, ...sources.map((path) => `src/${path}`)], async () => {
    installWasmTarget();
    await installWasmTools();

    say("compiling the core to WebAssembly");
    const options = ["--target", "web", "--mode", "no-install", "--profile", "wasm", "--no-opt", "--no-pack"];
    run("wasm-pack", ["build", ...options, "--out-dir", pkg, "--", "--no-default-features"], TO_STDERR);

    say("splitting and optimising it");
    const [first, second, text] = ["tsplay_bg.wasm", "tsplay_tools.wasm", "text.wat"].map((name) => join(pkg, name));
    binaryen("wasm-dis", first, "-o", text);
    for (const [place, module] of split(formsOf(readFileSync(text, "utf8")).map(withoutPanicWording)).entries()) {
      writeFileSync(text, module);
      // wasm-pack would download its own wasm-opt, which not every network allows.
      const flags = [
        ...SHRINK,
        "--strip-debug",
        "--strip-producers",
        ...FEATURES.map((feature) => `--enable-${feature}`),
      ];
      binaryen("wasm-opt", ...flags, text, "-o", [first, second][place]);
    }
    rmSync(text);
    writeFileSync(join(pkg, "licences.txt"), crateLicences());
  });
}

function binaryen(tool, ...args) {
  run(process.execPath, [join(root, "node_modules/binaryen/bin", tool), ...args], TO_STDERR);
}

function crateLicences() {
  const linked = ["--target", WASM_TARGET, "--no-default-features", "--edges", "normal,no-proc-macro"];
  const names = new Set(output("cargo", ["tree", ...linked, "--prefix", "none"])?.match(/^\S+/gm));
  const folders = [...crateFolders()].filter(([name]) => names.has(name) && name !== "tsplay");
  return folders.map(([name, folder]) => licenceOf(name, folder)).join("");
}
