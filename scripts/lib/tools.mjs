// The programs that build the wasm: those already on PATH, else prebuilt ones, else compiled into the user's cache.

import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { attempt, Failure, fetchBytes, filesIn, output, root, run, say, TO_STDERR, userCache } from "./project.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const WASM_PACK = "0.15.1";
const TRIPLES = {
  "linux x64": "x86_64-unknown-linux-musl",
  "linux arm64": "aarch64-unknown-linux-musl",
  "darwin x64": "x86_64-apple-darwin",
  "darwin arm64": "aarch64-apple-darwin",
  "win32 x64": "x86_64-pc-windows-msvc",
};

const toolsFolder = join(userCache, "tools");
const binFolder = join(toolsFolder, "bin");

/** Installs the npm packages unless those of the lock file are there. It must itself need none. */
export function installPackages() {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  const isInstalled = (name) => {
    const path = join(root, "node_modules", name, "package.json");
    return (
      existsSync(path) && JSON.parse(readFileSync(path, "utf8")).version === packages[`node_modules/${name}`].version
    );
  };
  const { dependencies, devDependencies } = packages[""];
  if (Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) return;
  say("installing the npm packages");
  // The flags undo whatever an outer `npm pack --dry-run` or `npm install --global` has put in the environment.
  const args = ["ci", "--include=dev", "--ignore-scripts", "--global=false", "--dry-run=false"];
  if (process.env.npm_execpath?.endsWith("npm-cli.js"))
    run(process.execPath, [process.env.npm_execpath, ...args], TO_STDERR);
  else run("npm", args, { ...TO_STDERR, shell: true });
}

export function installWasmTarget() {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (!libraries) throw new Failure("Rust was not found; install it from https://rustup.rs");
  if (existsSync(libraries)) return;
  say(`adding Rust's ${WASM_TARGET} target`);
  if (!attempt("rustup", ["target", "add", WASM_TARGET], TO_STDERR)) {
    throw new Failure(`install the ${WASM_TARGET} target of Rust, in the way that Rust itself was installed`);
  }
}

/** Leaves wasm-pack and a wasm-bindgen that matches the crate on this process's PATH. */
export async function installWasmTools() {
  const bindgen = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"))[1];
  await install({
    name: "wasm-pack",
    // Custom profiles came with 0.14.
    suits: (version) => version.localeCompare("0.14", "en", { numeric: true }) >= 0,
    release: `wasm-bindgen/wasm-pack/releases/download/v${WASM_PACK}/wasm-pack-v${WASM_PACK}`,
    crate: ["wasm-pack", "--version", WASM_PACK, "--locked"],
  });
  await install({
    name: "wasm-bindgen",
    suits: (version) => version === bindgen,
    release: `wasm-bindgen/wasm-bindgen/releases/download/${bindgen}/wasm-bindgen-${bindgen}`,
    crate: ["wasm-bindgen-cli", "--version", bindgen, "--bin", "wasm-bindgen"],
  });
  rmSync(join(toolsFolder, "target"), { recursive: true, force: true });
}

async function install({ name, suits, release, crate }) {
  const works = () => suits(output(name, ["--version"])?.split(" ")[1] ?? "");
  if (works()) return;
  process.env.PATH = binFolder + delimiter + process.env.PATH;
  if (works()) return;

  const triple = TRIPLES[`${process.platform} ${process.arch}`];
  say(`looking for a prebuilt ${name}`);
  if (triple) await unpackProgram(`https://github.com/${release}-${triple}.tar.gz`, name, binFolder);
  if (works()) return;

  say(`compiling ${name} into ${toolsFolder}; this takes a few minutes, once for this user`);
  // Unoptimised, the two compile much sooner, and are still quick enough. They share their dependencies.
  const env = { ...process.env, CARGO_PROFILE_DEV_DEBUG: "false", CARGO_TARGET_DIR: join(toolsFolder, "target") };
  run("cargo", ["install", "--debug", "--force", "--root", toolsFolder, ...crate], { ...TO_STDERR, env });
}

/** Puts the program `name` from a .tar.gz into `folder`. Does nothing if it cannot be had. */
export async function unpackProgram(url, name, folder) {
  const archive = await fetchBytes(url, { totalMs: 120_000 });
  if (!archive) return;
  mkdirSync(folder, { recursive: true });
  const scratch = mkdtempSync(join(dirname(folder), "download-"));
  writeFileSync(join(scratch, "release.tar.gz"), archive);
  const unpacked = attempt("tar", ["-xzf", "release.tar.gz"], { cwd: scratch, stdio: "ignore" });
  for (const path of unpacked ? filesIn(scratch) : []) {
    const file = path.split("/").at(-1);
    if (file === name || file === `${name}.exe`) cpSync(join(scratch, path), join(folder, file));
  }
  rmSync(scratch, { recursive: true });
}

export const cargoMetadata = () => JSON.parse(output("cargo", ["metadata", "--format-version", "1"]) ?? "{}");

/** Maps each of our dependencies to where cargo keeps its source, which it downloads if need be. */
export function crateFolders() {
  const { packages = [] } = cargoMetadata();
  return new Map(packages.map(({ name, manifest_path }) => [name, dirname(manifest_path)]));
}
