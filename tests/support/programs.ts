// The one way for a test to reach an outside program. Where the program is absent, the test is skipped and names it.
// Biome keeps every other test file from starting a process.

import { execFile, execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { test } from "@playwright/test";
import { findOnPath } from "../../scripts/lib/project.mjs";

/** The path of a program, which is named by its path or looked for on PATH. Without it, the test ends as skipped. */
export function need(program: string): string {
  const path = isAbsolute(program) ? program : findOnPath(program);
  test.skip(!path || !existsSync(path), `it needs ${program}`);
  return path;
}

/** Runs a program to its end, and gives the bytes that it printed. Throws if it fails. */
export const bytesFrom = (program: string, args: string[], options = {}) =>
  execFileSync(need(program), args, { stdio: "pipe", maxBuffer: 2 ** 26, ...options });

/** The same, as trimmed text. */
export const exec = (program: string, args: string[], options = {}) => String(bytesFrom(program, args, options)).trim();

/** Runs a program that may fail. It does not block, since the servers that it talks to are in this process. */
export function outcome(program: string, args: string[], options = {}) {
  const path = need(program);
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) =>
    execFile(path, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ),
  );
}

/** Starts a server, which the caller must stop. `printed` gathers its output. */
export function launch(program: string, args: string[], options = {}) {
  const child = Object.assign(spawn(need(program), args, options), { printed: "" });
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      child.printed += text;
    });
  }
  return child;
}
