/**
 * A page's first script. It is small, so that what a link needs is on its way while the player is still arriving.
 * Its tag is `async`, or Chromium would hold it back until the player had come.
 */
import { compiled } from "../core/builds.ts";
import { likelyBuild, prefetch } from "./prefetch.ts";

if (!/[?&]autoplay=0(&|$)/.test(location.search)) {
  // The player asks for the same files, and reports any failure.
  compiled(likelyBuild(location.href)).catch(() => {});
  prefetch(location.href);
}
