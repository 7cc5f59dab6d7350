// What the slow tests need of the machine.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "@playwright/test";
import { findOnPath, TO_STDERR } from "../../../scripts/lib/project.mjs";
import { listen } from "../../../scripts/lib/static.mjs";
import { exec, launch } from "../../support/programs.ts";

const endings: (() => unknown)[] = [];
export const scratch = mkdtempSync(join(tmpdir(), "tsplay-"));

process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** As root, as in a container, it installs the Debian packages. Otherwise the want of them skips the test. */
export function needDebian(...packages: string[]) {
  test.skip(!findOnPath("apt-get"), `it needs Debian's ${packages.join(", ")}`);
  const installed = exec("dpkg-query", ["-Wf", "$" + "{Package} $" + "{Status}\n"]).split("\n");
  const missing = packages.filter((name) => !installed.includes(`${name} install ok installed`));
  if (!missing.length) return;
  test.skip(process.getuid?.() !== 0, `it needs Debian's ${missing.join(", ")}`);
  const options = { ...TO_STDERR, env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  exec("apt-get", ["update", "-qq"], options);
  exec("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...missing], options);
}

/** Leaves something for `stopAll` to do. The last thing left is done first. */
export const afterwards = (ending: () => unknown) => endings.unshift(ending);

/** Starts a server that runs until `stopAll`. */
export function start(program: string, args: string[], options = {}) {
  const child = launch(program, args, options);
  afterwards(() => child.kill() && once(child, "exit"));
  return child;
}

export async function stopAll() {
  for (const ending of endings.splice(0)) await ending();
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}
