import { isTs1000 } from "./machines.ts";
import type { Session } from "./session.ts";
import type { TsPlayer } from "./ts-player.ts";

export type PanelName = "about" | "listing" | "tape" | "printer" | "saves" | "keys" | "settings";

export type Section = "start" | "programs" | "notes" | "machine";

/** What lies under the strip. */
export type ControlsName = "keyboard" | "pad" | "none";

/** "phone" and "desk" stack picture, strip and controls; "sides" puts the controls either side of the picture. */
export type Layout = "phone" | "desk" | "sides";

const PHONE_WIDTH = 600;
const SIDES_WIDTH = 540;
const LOW_HEIGHT = 460;
const LEAST_UNDER_PICTURE = 160;
const SIDE_PANEL_WIDTH = 860;

/** How the player is arranged around the picture: which parts are open, and where they go. */
export class Shell {
  layout: Layout = "desk";
  /** Where a panel goes: beside the picture, under the strip, or over the picture. */
  panelPlace: "beside" | "under" | "over" = "under";
  panel: PanelName | null = null;
  /** The listing's editor wants half the window. */
  wide = false;
  /** A line for the Listing panel to show once it is there. */
  line: number | null = null;
  /** Likewise a section of the About panel, most of which a phone has no room to show. */
  section: Section | null = null;
  rewinding: "filmstrip" | "key" | null = null;
  full = false;
  dropping = false;
  /** The picture was reached with Tab, so its focus must show even where it is the whole page. */
  tabbedIn = false;
  touch = matchMedia("(pointer: coarse)").matches;
  /** The visitor's or the link's choice, which overrides the default. */
  chosenControls: ControlsName | null = null;
  /** There is hardly room for more than the picture, as in a small embed. */
  tight = false;
  #roomForButtons = true;
  #lastPanel: PanelName = "about";
  readonly #session: Session;
  readonly host: TsPlayer;

  constructor(session: Session, host: TsPlayer) {
    this.#session = session;
    this.host = host;
  }

  /** Touch gets the program's own buttons, if there is room. A mouse gets hints in the strip. */
  get showsButtons(): boolean {
    return (
      this.touch &&
      this.#roomForButtons &&
      this.#session.program !== null &&
      (!this.#idleInPage || this.controls !== "none")
    );
  }

  /** A bare prompt in the flow of a page, where controls that nobody asked for would push the rest out of sight. */
  get #idleInPage(): boolean {
    return this.#session.program?.plan.kind === "prompt" && !this.host.fill && !this.full;
  }

  /** Whether a panel has taken the place of the controls. */
  get covered(): boolean {
    return this.panel !== null && (this.panelPlace !== "beside" || this.layout === "sides");
  }

  get controls(): ControlsName {
    const { program, input } = this.#session;
    if (!program) return "none";
    if (this.chosenControls) return this.chosenControls;
    if (this.tight || this.#idleInPage) return "none";
    if (!this.touch) return program.plan.kind === "prompt" && !this.host.compact ? "keyboard" : "none";
    if (input.usesStick) return "pad";
    return this.layout === "sides" && input.buttons.length > 0 ? "none" : "keyboard";
  }

  /** All of this, as the style sheet reads it. */
  get classes(): string {
    const { host, layout, panel, full, touch, tight, dropping } = this;
    const { program } = this.#session;
    const fill = host.fill || full;
    const classes = {
      [layout]: true,
      [this.panelPlace]: program && panel,
      fill,
      full,
      touch,
      tight,
      dropping,
      room: host.fill && !host.compact && !full && layout === "desk",
      black: isTs1000(program?.plan.machine),
      ringed: !touch && (this.tabbedIn || host.compact || !fill),
      wide: panel === "listing" && this.wide,
      covered: this.covered || (this.rewinding === "filmstrip" && layout !== "sides"),
    };
    return Object.entries(classes)
      .flatMap(([name, on]) => (on ? name : []))
      .join(" ");
  }

  /** `height` is null while the player may grow as tall as it likes. */
  measure(width: number, height: number | null): void {
    const room = height ?? Infinity;
    const low = room < LOW_HEIGHT;
    if (this.touch && width >= SIDES_WIDTH && width > room * 1.3) this.layout = "sides";
    else this.layout = width < PHONE_WIDTH ? "phone" : "desk";
    // Touch brings up controls unasked, so it wants more room before it does.
    this.tight =
      this.layout !== "sides" && (this.touch ? room < Math.min(width, 640) * 0.75 + LEAST_UNDER_PICTURE : low);
    this.#roomForButtons = !this.tight || !low;
    if (height !== null && (this.layout === "sides" || width >= SIDE_PANEL_WIDTH)) this.panelPlace = "beside";
    else this.panelPlace = low ? "over" : "under";
    this.#session.changed();
  }

  showPanel(panel: PanelName | null): void {
    this.panel = panel;
    this.#lastPanel = panel ?? this.#lastPanel;
    this.#session.changed();
  }

  togglePanel(): void {
    this.showPanel(this.panel ? null : this.#lastPanel);
  }

  showAbout(section: Section): void {
    this.section = section;
    this.showPanel("about");
  }

  showLine(line: number): void {
    this.line = line;
    this.showPanel("listing");
  }

  /** Shows those controls, or puts them away if they are showing, which gives a joystick game its pad back. */
  toggleControls(controls: ControlsName): void {
    const otherwise = controls === "keyboard" && this.touch && this.#session.input.usesStick ? "pad" : "none";
    this.chosenControls = this.controls === controls && !this.covered ? otherwise : controls;
    this.backToPicture();
  }

  /** Closes the panel if it is in the way of playing. */
  backToPicture(): void {
    this.showPanel(this.covered ? null : this.panel);
    this.host.focus();
  }

  rewind(how: Shell["rewinding"]): void {
    if (how && !this.#session.program) return;
    this.rewinding = how;
    if (how && this.covered) this.panel = null;
    this.#session.hold("rewind", how !== null);
  }

  /** Where the browser has no fullscreen or refuses it, the player fills the window. */
  toggleFull(): void {
    this.full = !this.full;
    if (this.full) this.host.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    this.#session.changed();
  }
}
