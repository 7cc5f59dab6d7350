// npm runs this when it packs the package or installs it from git, and both need the built site. It also runs it after
// a plain `npm install` in the checkout, which should not take minutes.

import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { build } from "./lib/build.mjs";
import { main, root } from "./lib/project.mjs";

const inCheckout = (realpathSync(process.env.INIT_CWD ?? root) + sep).startsWith(realpathSync(root) + sep);
if (!inCheckout || ["pack", "publish"].includes(process.env.npm_command)) await main(build);
