// What the slow tests need of the machine.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { attempt, findOnPath, output, TO_STDERR } from "../../../scripts/lib/project.mjs";
import { listen } from "../../../scripts/lib/static.mjs";

const children = [];
export const scratch = mkdtempSync(join(tmpdir(), "tsplay-"));

after(async () => {
  await Promise.all(children.map(stop));
  rmSync(scratch, { recursive: true, force: true });
});

/** For a test's `skip` option. As root, as in a container, it installs the Debian packages; otherwise it names them. */
export function withoutDebian(...packages: string[]) {
  const missing = packages.filter(
    (name) => !output("dpkg-query", ["-Wf", "$" + "{Status}", name])?.endsWith("ok installed"),
  );
  if (!missing.length) return false;
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return `needs: apt-get install ${missing.join(" ")}`;
  const options = { ...TO_STDERR, env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  attempt("apt-get", ["update", "-qq"], options);
  execFileSync("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...missing], options);
  return false;
}

/** Runs a program to its end, and gives what it printed. Throws if it fails. */
export const exec = (program: string, args: string[], options = {}) =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26, ...options }).trim();

/** Starts a server that is stopped when the tests end. `printed` gathers its output. */
export function start(program: string, args: string[], options = {}) {
  const child = Object.assign(spawn(program, args, options), { printed: "" });
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      child.printed += text;
    });
  }
  children.push(child);
  return child;
}

async function stop(child) {
  if (child.kill()) await once(child, "exit");
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}
