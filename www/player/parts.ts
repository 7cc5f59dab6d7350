/** Makes the player's parts. Each owns its state, and knows only parts that were made before it. */
import { watch } from "../common/observed.ts";
import { Deck } from "./devices/deck.ts";
import { Disk } from "./devices/disk.ts";
import { Paper } from "./devices/paper.ts";
import { Recorder } from "./devices/recorder.ts";
import { watchGamepads } from "./input/gamepads.ts";
import { Input } from "./input/input.ts";
import { Intake } from "./input/intake.ts";
import { Keys } from "./input/mapping.ts";
import { ControlsChoice } from "./layout/controls-choice.ts";
import { type Host, Layout } from "./layout/layout.ts";
import { PanelChoice } from "./layout/panel-choice.ts";
import { offerWhileRunning } from "./offers/running.ts";
import { offerAtStart } from "./offers/start.ts";
import { warnOfStorage } from "./offers/storage.ts";
import { offerToSkipWaits } from "./offers/waits.ts";
import { Clips } from "./replays/clips.ts";
import { Replay } from "./replays/replay.ts";
import { ScreenReader } from "./screen/screen-reader.ts";
import { Rewind } from "./session/rewind.ts";
import type { Session } from "./session/session.ts";
import { startAutosave } from "./storage/autosave.ts";
import { Downloads } from "./storage/downloads.ts";
import { Saves } from "./storage/saves.ts";
import type { Ui } from "./ui.ts";

export function createParts(host: Host, session: Session, makeListing: Ui["makeListing"]): Ui {
  const { core, ...common } = session;
  const { loader, notices, screen, settings } = session;
  const layout = new Layout(host);
  const panel = new PanelChoice(host, layout);
  const keys = new Keys(session);
  const input = new Input(session, keys);
  const deck = new Deck(session);
  const downloads = new Downloads(session);
  const ui: Ui = {
    ...common,
    ...{ machine: core, host, layout, panel, keys, input, deck, downloads, makeListing },
    controls: new ControlsChoice(host, layout, panel, loader, keys),
    intake: new Intake(session, deck, input),
    disk: new Disk(session, downloads),
    paper: new Paper(session, () => panel.open === "printer"),
    recorder: new Recorder(session, deck, downloads),
    saves: new Saves(session, downloads),
    rewind: new Rewind(session),
    replay: new Replay(session),
    clips: new Clips(session),
    reader: new ScreenReader(core),
  };

  const showCrt = async (isOn: boolean): Promise<void> => {
    const module = isOn ? await notices.fetched(import("./screen/crt.ts")) : undefined;
    screen.setEffect(settings.values.crt ? module?.crt : undefined);
  };
  watch(() => settings.values.crt, showCrt);
  watch(
    () => ui.rewind.mode,
    (mode) => mode && panel.makeWay(),
  );
  input.events.on("use", () => notices.age());
  loader.events.on("start", (program) => offerAtStart(ui, program));
  offerWhileRunning(core, ui);
  offerToSkipWaits(session);
  warnOfStorage(core, ui);
  startAutosave(session, input, ui.saves);
  watchGamepads(session, input);
  return ui;
}
