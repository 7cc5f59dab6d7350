import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { licenceOf } from "./licences.mjs";
import { filesIn, output, root, run, say, TO_STDERR, unlessFresh } from "./project.mjs";
import { crateFolders, installWasmTarget, installWasmTools, WASM_TARGET } from "./tools.mjs";

/** The crate of each build, and what cargo is told. */
const BUILDS = {
  ts2068: { crate: "web", options: [] },
  ts1000: { crate: "web", options: ["--features", "ts1000"] },
  full: { crate: "web", options: ["--features", "full"] },
  codecs: { crate: "web-codecs", options: [] },
};

export const WASM = Object.fromEntries(Object.keys(BUILDS).map((name) => [name, `build/pkg/${name}/tsplay_bg.wasm`]));

/** Makes build/pkg/, unless nothing that goes into it has changed. */
export function buildWasm() {
  const pkg = join(root, "build/pkg");
  const sources = filesIn(join(root, "crates")).map((path) => `crates/${path}`);
  return unlessFresh(pkg, ["Cargo.toml", "Cargo.lock", "scripts/lib/wasm.mjs", ...sources], async () => {
    installWasmTarget();
    await installWasmTools();
    // With binaryen's wasm-opt on PATH, wasm-pack downloads none.
    const PATH = join(root, "node_modules/.bin") + delimiter + process.env.PATH;
    const env = { ...process.env, PATH, CARGO_ENCODED_RUSTFLAGS: compilerFlags().join("\x1f") };
    for (const [name, { crate, options }] of Object.entries(BUILDS)) {
      say(`compiling the ${name} build to WebAssembly`);
      const how = ["--target", "web", "--mode", "no-install", "--profile", "wasm", "--no-pack"];
      const where = ["--out-dir", join(pkg, name), "--out-name", "tsplay"];
      run("wasm-pack", ["build", `crates/${crate}`, ...how, ...where, "--", ...options], { ...TO_STDERR, env });
    }
    writeFileSync(join(pkg, "licences.txt"), crateLicences());
  });
}

/** The data lies above the stack. With Rust's usual 1 MB, each of its addresses takes a byte more. */
const STACK_BYTES = 768 * 1024;

const isOurs = (name) => name.startsWith("tsplay");

/** A panic's place is kept in the wasm, so the folders of the machine that builds it are taken out of the paths. */
function compilerFlags() {
  const registries = [...crateFolders()].filter(([name]) => !isOurs(name)).map(([, folder]) => dirname(folder));
  const folders = new Set([...registries, join(output("rustc", ["--print", "sysroot"]), "lib/rustlib/src/rust")]);
  return [...[...folders].map((folder) => `--remap-path-prefix=${folder}=`), `-Clink-arg=-zstack-size=${STACK_BYTES}`];
}

function crateLicences() {
  const crates = Object.values(BUILDS).flatMap(({ crate }) => ["--package", `tsplay-${crate}`]);
  const linked = [...crates, "--all-features", "--target", WASM_TARGET, "--edges", "normal,no-proc-macro"];
  const names = new Set(output("cargo", ["tree", ...linked, "--prefix", "none"])?.match(/^\S+/gm));
  const folders = [...crateFolders()].filter(([name]) => names.has(name) && !isOurs(name));
  return folders.map(([name, folder]) => licenceOf(name, folder)).join("");
}
