// npm start: serves a copy of dist/ that has a small catalogue of our own programs.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, main, root, say, TO_STDERR } from "./lib/project.mjs";
import { serve } from "./lib/serve.mjs";

const site = join(root, "build/site");
const catalogue = join(root, "build/catalogue");
const pages = join(root, "build/pages");

/** The shelf's programs, each with a page as the archive would have. */
function makeCatalogue() {
  const own = JSON.parse(readFileSync(join(site, "tapes/shelf.json"), "utf8")).filter(({ source }) => source);
  const tapeOf = ({ link }) => new URLSearchParams(link).get("url");
  rmSync(pages, { recursive: true, force: true });
  mkdirSync(pages);
  for (const entry of own) {
    const fields = { title: entry.title, excerpt: entry.blurb, genre: entry.genre, download_url: tapeOf(entry) };
    writeFileSync(
      join(pages, `${entry.name}.md`),
      `---\n${JSON.stringify({ ...fields, programmers: "TSPlay" })}\n---\n`,
    );
  }
  say("making a catalogue of the shelf's programs");
  const tapes = own.map((entry) => join(root, "build/shelf", tapeOf(entry).replace("tapes/", "")));
  const options = ["--out", catalogue, "--pages", pages, "--base-url", "tapes", "--roms", join(root, "roms")];
  return attempt("cargo", ["run", "--quiet", "--", "catalogue", ...tapes, ...options, "--effort", "0"], TO_STDERR);
}

await main(async () => {
  rmSync(site, { recursive: true, force: true });
  cpSync(join(root, "dist"), site, { recursive: true });
  // Without ROMs there is none, and the site still works.
  if (makeCatalogue()) {
    cpSync(catalogue, join(site, "catalogue"), {
      recursive: true,
      filter: (path) => !path.endsWith("catalogue/.cache"),
    });
    const settings = join(site, "settings.js");
    writeFileSync(settings, readFileSync(settings, "utf8").replace('catalogue: ""', 'catalogue: "catalogue/"'));
  }
  await serve(site);
});
