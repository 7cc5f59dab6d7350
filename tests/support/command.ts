// The command line, for tests that compare it with the page.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { root } from "../../scripts/lib/project.mjs";
import { cargoMetadata } from "../../scripts/lib/tools.mjs";
import { exec, outcome } from "./programs.ts";
import { needRoms, romFolder } from "./shared.ts";

let program: string | undefined;

/** `npm test` has brought it up to date. TSPLAY_BIN names another. */
function findProgram() {
  if (process.env.TSPLAY_BIN) return process.env.TSPLAY_BIN;
  const path = join(cargoMetadata().target_directory, "debug/tsplay");
  if (!existsSync(path)) exec("cargo", ["build"], { cwd: root });
  return path;
}

export function tsplay(args: string[], variables = {}, cwd?: string) {
  needRoms();
  program ??= findProgram();
  const env = { ...process.env, TSPLAY_ROMS: romFolder, NO_PROXY: "127.0.0.1", ...variables };
  return outcome(program, args, { env, cwd });
}

/** The value of a `#basic=` link. */
export const pack = (text: string) => deflateRawSync(text).toString("base64url");
