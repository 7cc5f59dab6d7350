// node scripts/serve.mjs: serves dist/ as it stands.

import { join } from "node:path";
import { main, root } from "./lib/project.mjs";
import { serve } from "./lib/serve.mjs";

await main(() => serve(join(root, "dist")));
