/** The Listing panel, which the site and embeds give to their player. */
import type { Core } from "../core/core.ts";
import type { Ui } from "../player/ui.ts";
import { Listing } from "./listing.ts";
import "./views/listing.ts";

export function makePanel(core: Core, ui: Ui): HTMLElement {
  return Object.assign(document.createElement("ts-listing"), { ui, listing: new Listing(core, ui) });
}
