import { observed } from "../../common/observed.ts";
import type { Keys } from "../input/mapping.ts";
import type { Loader } from "../session/loader.ts";
import type { Host, Layout } from "./layout.ts";
import type { PanelChoice } from "./panel-choice.ts";

type ControlsName = "keyboard" | "pad" | "none";

/** What lies under the strip. */
export class ControlsChoice {
  /** The field for a phone's own keyboard is open. It stays so however the room changes, as it does for that keyboard. */
  @observed typing = false;
  @observed private own: ControlsName | undefined;

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
    private readonly panel: PanelChoice,
    private readonly loader: Loader,
    private readonly keys: Keys,
  ) {}

  /** The visitor's or the link's choice, which overrides the default. */
  get chosen(): ControlsName | undefined {
    const keyboard = this.loader.program?.request.link.keyboard;
    return this.own ?? (keyboard === undefined ? undefined : keyboard ? "keyboard" : "none");
  }

  get shown(): ControlsName {
    const { host, keys, layout, loader } = this;
    if (!loader.program) return "none";
    if (this.chosen) return this.chosen;
    if (layout.room.tight || this.#idleInPage) return "none";
    if (!layout.touch) return loader.program.plan.kind === "prompt" && !host.compact ? "keyboard" : "none";
    if (keys.usesStick) return "pad";
    return layout.room.shape === "sides" && keys.buttons.length > 0 ? "none" : "keyboard";
  }

  /** Touch gets the program's own buttons, if there is room. A mouse gets hints in the strip. */
  get showsButtons(): boolean {
    const { layout, loader } = this;
    return layout.touch && !layout.room.cramped && !!loader.program && (!this.#idleInPage || this.shown !== "none");
  }

  /** A bare prompt in the flow of a page, where controls that nobody asked for would push the rest out of sight. */
  get #idleInPage(): boolean {
    return this.loader.program?.plan.kind === "prompt" && !this.layout.fills;
  }

  /** Shows those controls, or puts them away if they are showing, which gives a joystick game its pad back. */
  toggle(controls: ControlsName): void {
    const otherwise = controls === "keyboard" && this.layout.touch && this.keys.usesStick ? "pad" : "none";
    this.own = this.shown === controls && !this.panel.coversControls ? otherwise : controls;
    this.panel.backToPicture();
  }
}
