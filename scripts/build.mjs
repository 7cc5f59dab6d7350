// npm run build: sets up whatever is missing, then makes dist/.

import { build } from "./lib/build.mjs";
import { main } from "./lib/project.mjs";

await main(build);
