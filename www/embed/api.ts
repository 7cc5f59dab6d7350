/** The frame's side of the messages. Only the page that holds the frame is obeyed, or told anything. */

import type { TsPlayer } from "../player/ts-player.ts";
import type { LoadOptions } from "../player-api.ts";
import { followPrinted } from "./printed.ts";
import { type Command, type Look, type Notice, type Reply, VERSION } from "./protocol.ts";

type Load = LoadOptions & { url?: string; text?: string; bytes?: ArrayBuffer | Blob };

// A frame's parent cannot change without destroying it, so "*" can reach no one else.
const post = (message: Notice | Reply): void => parent.postMessage({ tsplay: VERSION, ...message }, "*");

/** The element does the work of each, so both keep the same order. */
function commandsOf(player: TsPlayer): Record<string, (value: never, at?: number) => unknown> {
  return {
    play: (_, at) => player.commands.play(at),
    pause: () => player.commands.pause(),
    restart: (_, at) => player.commands.restart(at),
    mute: (muted: unknown) => player.commands.mute(muted !== false),
    type: (text: string) => player.commands.type(text),
    load: (what: Load | undefined, at) => {
      const { url, text, bytes, ...options } = what ?? {};
      const contents = text ?? bytes;
      const source = contents === undefined ? url : new Blob([contents]);
      if (typeof source !== "string" && contents === undefined) throw new Error('"load" needs a url, text or bytes.');
      return player.commands.load(source ?? "", options, at);
    },
    status: () => player.state,
    screenText: () => player.commands.ask(() => player.screenText()),
    screenshot: () => player.screenshot(),
    saveState: () => player.commands.ask(() => player.saveState()),
    saveReplay: () => player.saveReplay(),
    look: (look: Look) => {
      document.documentElement.className = look;
      player.toggleAttribute("bare", look === "picture");
    },
    listings: followPrinted(player.core, (detail) => post({ event: "printed", detail })),
  };
}

export function answerHost(player: TsPlayer): void {
  const early = window.inbox ?? [];
  window.inbox = undefined;
  if (parent === window) return;
  const commands = commandsOf(player);

  const answer = async ({ source, data, timeStamp }: MessageEvent<Command | null>): Promise<void> => {
    if (source !== parent || !data?.tsplay || "event" in data) return;
    const {
      tsplay,
      id,
      command,
      value,
      at = timeStamp < readyAt ? performance.timeOrigin + timeStamp : undefined,
    } = data;
    try {
      if (tsplay !== VERSION) throw new Error(`This player speaks version ${VERSION} of the messages.`);
      if (!Object.hasOwn(commands, command)) throw new Error(`There is no command "${command}".`);
      post({ id, result: await commands[command]?.(value as never, Number.isFinite(at) ? at : undefined) });
    } catch (error) {
      post({ id, error: (error as Error).message });
    }
  };

  for (const event of ["start", "report", "error", "line", "change"] as const) {
    player.addEventListener(`ts-${event}`, (fired) => post({ event, detail: (fired as CustomEvent).detail }));
  }
  player.ui.runner.events.on("chosen", (detail) => post({ event: "chosen", detail }));
  addEventListener("message", answer);
  const readyAt = performance.now();
  post({ event: "ready" });
  for (const message of early) answer(message);
}
