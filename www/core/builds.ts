/** The wasm builds. Each is fetched and compiled once for the page, whose players and Workers share it. */
import codecsGlue from "../../build/pkg/codecs/tsplay.js?url";
import codecsWasm from "../../build/pkg/codecs/tsplay_bg.wasm?url";
import fullGlue from "../../build/pkg/full/tsplay.js?url";
import fullWasm from "../../build/pkg/full/tsplay_bg.wasm?url";
import ts1000Glue from "../../build/pkg/ts1000/tsplay.js?url";
import ts1000Wasm from "../../build/pkg/ts1000/tsplay_bg.wasm?url";
import ts2068Glue from "../../build/pkg/ts2068/tsplay.js?url";
import ts2068Wasm from "../../build/pkg/ts2068/tsplay_bg.wasm?url";
import { coreError, NOT_DOWNLOADED } from "./errors.ts";

/** Each family has a small build. `full` has both, and zips, listings, disks, replays, the debugger and rare formats. */
export type BuildName = "ts2068" | "ts1000" | "full";

/** What a Worker needs to make an instance of its own. */
export interface Build {
  name: string;
  glue: string;
  module: WebAssembly.Module;
}

const NOT_COMPILED =
  "TSPlay's WebAssembly was refused. Its file may be damaged, or the page's policy may lack 'wasm-unsafe-eval'.";

/** The small builds have the same script, and so share its address. */
export const GLUE = { ts2068: ts2068Glue, ts1000: ts1000Glue, full: fullGlue, codecs: codecsGlue };
const WASM = { ts2068: ts2068Wasm, ts1000: ts1000Wasm, full: fullWasm, codecs: codecsWasm };

/** It differs between releases, since each file is named by its hash. */
export const RELEASE = fullWasm.slice(-13);

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function fetchModule(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  // Compiling while it downloads needs the right type, which not every host sends.
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

function compile(name: keyof typeof WASM): Promise<WebAssembly.Module> {
  const module =
    modules.get(name) ??
    fetchModule(WASM[name]).catch((cause: unknown) => {
      modules.delete(name);
      throw coreError("no-build", cause instanceof WebAssembly.CompileError ? NOT_COMPILED : NOT_DOWNLOADED, true);
    });
  modules.set(name, module);
  return module;
}

/** The script comes while the wasm does. Whoever imports it for an instance reports any failure. */
export async function compiled(name: keyof typeof WASM): Promise<Build> {
  const glue = GLUE[name];
  import(/* @vite-ignore */ glue).catch(() => {});
  return { name, glue, module: await compile(name) };
}
