import { observed } from "../../common/observed.ts";
import type { Item } from "../../work/item.ts";
import type { Host, Layout } from "./layout.ts";

export type PanelName = "about" | "listing" | "tape" | "printer" | "saves" | "keys" | "settings";

/** A heading of a panel, most of which a phone has no room to show. */
export type Section = "start" | "programs" | "notes" | "machine" | "text";

/** A place for the editor to open at, which is `from` in that very text, and otherwise the line. */
export interface Spot {
  text: string;
  from: number;
  line?: number;
  draft?: Item;
}

type Target = Section | number | Item | Spot;

/** Which panel is open. */
export class PanelChoice {
  @observed open: PanelName | undefined;
  /** A section of About, a line of the listing, or a draft or a spot to edit. The panel brings it into view, and then clears this. */
  @observed target: Target | undefined;
  /** The listing's editor is showing, and wants half the window. */
  @observed wide = false;
  /** A document is showing, and wants as much if that leaves the picture its height. */
  @observed isReading = false;
  /** Whether the editor holds changes that the machine has not been given. */
  hasUnrunText = (): boolean => false;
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

  show(panel: PanelName | undefined, target?: Target): void {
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
