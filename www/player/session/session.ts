import { Core } from "../../core/core.ts";
import { Screen } from "../screen/screen.ts";
import { Speaker } from "../sound/speaker.ts";
import { Loader } from "./loader.ts";
import { Notices } from "./notices.ts";
import { Runner } from "./runner.ts";
import { Settings } from "./settings.ts";

/** A machine that loads and runs. Every other part is built on this. */
export class Session {
  readonly core = new Core();
  readonly settings = new Settings();
  readonly notices = new Notices();
  readonly speaker = new Speaker();
  readonly screen = new Screen(this.core);
  readonly loader = new Loader(this.core, this.notices, this.settings);
  readonly runner = new Runner(this.core, this.loader, this.settings, this.screen, this.speaker);
}
