import { observed } from "../../common/observed.ts";
import type { Host, Layout } from "./layout.ts";

export type PanelName = "about" | "listing" | "tape" | "printer" | "saves" | "keys" | "settings";

/** A heading of the About panel, most of which a phone has no room to show. */
export type Section = "start" | "programs" | "notes" | "machine";

/** Which panel is open. */
export class PanelChoice {
  @observed open: PanelName | undefined;
  /** A section of About, or a line of the listing. The panel brings it into view, and then clears this. */
  @observed target: Section | number | undefined;
  /** The listing's editor is showing, and wants half the window. */
  @observed wide = false;
  #last: PanelName = "about";

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
  ) {}

  /** Whether a panel has taken the place of the controls. */
  get coversControls(): boolean {
    const { panelPlace, shape } = this.layout.room;
    return !!this.open && (panelPlace !== "beside" || shape === "sides");
  }

  show(panel: PanelName | undefined, target?: Section | number): void {
    [this.open, this.target] = [panel, target];
    this.#last = panel ?? this.#last;
  }

  toggle(): void {
    this.show(this.open ? undefined : this.#last);
  }

  /** Closes the panel if it is in the way of playing. */
  makeWay(): void {
    if (this.coversControls) this.show(undefined);
  }

  backToPicture(): void {
    this.makeWay();
    this.host.focus();
  }
}
