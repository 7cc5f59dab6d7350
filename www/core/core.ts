/** Every call into the wasm, so that moving it to a Worker would be a local change. */

import init, * as wasm from "../../build/pkg/tsplay.js";
import type { Activity, Core, CoreError, Member, OpenHost, Plan } from "./types.ts";

/** Milliseconds of each refresh that may go to warping, and of each task to opening a file. */
const WARP_MS = 9;
const OPENING_MS = 30;
/** Browsers cannot make a canvas much taller than this. */
const MOST_PAPER_ROWS = 16384;

export const NOT_DOWNLOADED =
  "Part of TSPlay could not be downloaded. Check the connection, then try again or reload the page.";
const NOT_COMPILED =
  "TSPlay's WebAssembly was refused. Its file may be damaged, or the page's policy may lack 'wasm-unsafe-eval'.";

/** `scripts/lib/split.mjs` exports the stack pointer under this name. */
type Exports = { _3: WebAssembly.Global };

let first: Promise<object> | undefined;
let second: Promise<void> | undefined;

/** Elements on one page share the wasm. Its second file, at `toolsUrl`, is fetched only when something needs it. */
export async function createCore(wasmUrl: string | URL, toolsUrl: string | URL, onTrap?: () => void): Promise<Core> {
  first ??= init({ module_or_path: wasmUrl });
  const exports = await first.catch((cause: unknown) => {
    first = undefined;
    throw new Error(cause instanceof WebAssembly.CompileError ? NOT_COMPILED : NOT_DOWNLOADED, { cause });
  });
  const loadTools = (): Promise<void> => {
    second ??= linkTools(toolsUrl, exports).catch(() => {
      second = undefined;
      throw failure("needs-tools", NOT_DOWNLOADED);
    });
    return second;
  };
  const stack = (exports as Exports)._3;
  const top = stack.value;
  return reportingTraps(coreAround(new wasm.Console(), loadTools), () => {
    // A trap unwinds nothing, so after an overflow the next core would have no stack at all.
    stack.value = top;
    onTrap?.();
  });
}

async function linkTools(url: string | URL, exports: object): Promise<void> {
  await WebAssembly.instantiate(await (await fetch(url)).arrayBuffer(), { first: { ...exports } });
  wasm.note_tools_present();
}

const failure = (code: CoreError["code"], message: string): CoreError => Object.assign(new Error(message), { code });

const randomWord = (): number => 1 + Math.floor(Math.random() * 0xffff);

/** A message, since a timer would be held back in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Calls `step` until it gives a result, letting the page breathe in between. */
async function inSteps<T>(step: () => Promise<T | undefined> | T | undefined, breathe?: () => void): Promise<T> {
  for (let until = performance.now() + OPENING_MS; ; ) {
    const result = await step();
    if (result !== undefined) return result;
    if (performance.now() > until) {
      breathe?.();
      await nextTask();
      until = performance.now() + OPENING_MS;
    }
  }
}

async function runJob(emulator: wasm.Console, job: wasm.Job, host: OpenHost): Promise<Plan> {
  let state: [rom: string, words: string, thousandths: number] | null = null;
  const step = async (): Promise<Plan | undefined> => {
    host.signal?.throwIfAborted();
    state = JSON.parse(emulator.continue_loading(job));
    if (!state) return JSON.parse(emulator.plan());
    const [rom] = state;
    if (rom) {
      const bytes = await host.fetchRom(rom);
      if (bytes) emulator.add_rom(bytes);
      job.do_without(rom);
    }
    return undefined;
  };
  const plan = inSteps(step, () => state?.[1] && host.progress?.(state[1], state[2] / 1000));
  return plan.finally(() => release(job));
}

/** After a trap the object is still marked as in use, and can only be abandoned. */
function release(object: { free(): void }): void {
  try {
    object.free();
  } catch {}
}

/** Out of range becomes a value that the core refuses by name, and not one that wraps round to a valid one. */
const asByte = (value: number | undefined): number | undefined => value && Math.min(255, Math.max(0, value));

function coreAround(emulator: wasm.Console, loadTools: () => Promise<void>): Core {
  /** Whether a file needs the tools shows in the first step, so starting again costs nothing. */
  const fetchingTools = <T>(attempt: () => Promise<T>): Promise<T> =>
    attempt().catch((cause: CoreError) =>
      cause?.code === "needs-tools" ? loadTools().then(attempt) : Promise.reject(cause),
    );
  return {
    loadTools,
    addRom: (bytes) => JSON.parse(emulator.add_rom(bytes)),
    open: (bytes, options, host) =>
      fetchingTools(async () => {
        const job = new wasm.Job(
          bytes,
          options.name ?? "",
          options.member,
          options.program,
          options.machine,
          asByte(options.hz),
          asByte(options.memory),
          options.realTape ?? false,
          options.autostart === false,
          options.cartridge,
          options.moment,
          randomWord(),
        );
        return runJob(emulator, job, host);
      }),
    restart: (shuffle) => emulator.restart(randomWord(), shuffle ? randomWord() : undefined),
    undo: () => (emulator.undo() ? JSON.parse(emulator.plan()) : null),
    runCode: () => emulator.run_code(),
    chooseMembers: (members) => {
      const names = members.map((member) => member.path.replaceAll("\0", " ")).join("\0");
      const sizes = Float64Array.from(members, (member) => member.size);
      const [playable, notes, images]: [number[], number[], number] = JSON.parse(wasm.order_members(names, sizes));
      const pick = (indices: number[]): Member[] => indices.flatMap((index) => members[index] ?? []);
      return { playable: pick(playable), notes: pick(notes), images };
    },
    isSound: (bytes, name) => fetchingTools(async () => wasm.is_sound(bytes, name)),

    tick: (nowMs, queued, wanted) => {
      const until = performance.now() + WARP_MS;
      emulator.tick(nowMs, queued, wanted);
      while (performance.now() < until && emulator.warp());
      return emulator.paint();
    },
    resetPace: () => emulator.reset_pace(),
    setSpeed: (speed) => emulator.set_speed(speed),
    frame: () => emulator.frame(),
    setReducedMotion: (on) => emulator.set_reduced_motion(on),
    setAudio: (sampleRate, stereo) => emulator.set_audio(sampleRate, stereo),
    takeAudio: () => emulator.take_audio(),

    hostKey: ({ code, key, shift, alt }, down) => emulator.host_key(code, key, shift, alt, down),
    setKeywordEntry: (on) => emulator.set_keyword_entry(on),
    button: (chord, down) => emulator.button(chord, down),
    joystick: (stick, bits) => emulator.joystick(stick, bits),
    type: (script) => emulator.type_keys(script),
    paste: (text) => JSON.parse(emulator.paste(text)),

    activity: () => {
      type Raw = Omit<Activity, "deck"> & { deck: { block: number; thousandths: number; playing: boolean } | null };
      const [{ deck, ...rest }, printerRows, savedBlocks]: [Raw, number, number] = JSON.parse(emulator.activity());
      const position = deck && { block: deck.block, fraction: deck.thousandths / 1000, playing: deck.playing };
      return { ...rest, deck: position, printerRows, savedBlocks, seconds: emulator.seconds() };
    },
    keyHints: () => JSON.parse(emulator.key_hints()),
    screenText: () => emulator.screen_text(),

    tapeBlocks: () => {
      const blocks: [string, number, boolean][] = JSON.parse(emulator.tape_blocks());
      return blocks.map(([label, milliseconds, damaged]) => ({ label, seconds: milliseconds / 1000, damaged }));
    },
    deck: (command) => emulator.deck(command),
    seek: (block) => emulator.seek(block),
    insertTape: (bytes, name) =>
      fetchingTools(async () => {
        const job = new wasm.TapeJob(bytes, name);
        return JSON.parse(await inSteps(() => emulator.continue_inserting(job)).finally(() => release(job)));
      }),
    setRealTape: (on) => emulator.set_real_tape(on),
    savedTape: (format) => emulator.saved_tape(format),
    setSavedTape: (bytes) => emulator.set_saved_tape(bytes),
    printout: (from) => emulator.printout(from, MOST_PAPER_ROWS) ?? null,
    tearOffPaper: () => emulator.tear_off_paper(),

    listingText: () => emulator.listing_text(),
    listing: () => JSON.parse(emulator.listing()),
    variables: () => JSON.parse(emulator.variables()),
    checkListing: (text, chosen) => {
      const [found, diagnostics] = JSON.parse(wasm.check_listing(text, chosen));
      return { machine: found, diagnostics };
    },
    highlight: (line, machine) => JSON.parse(wasm.highlight(line, machine)),
    keywords: (machine) => JSON.parse(wasm.keywords(machine)),
    makeTape: wasm.make_tape,
    packText: wasm.pack_text,
    unpackText: wasm.unpack_text,

    saveState: () => emulator.save_state(),
    packMoment: () => emulator.pack_moment(),
    exportSzx: () => emulator.export_szx(),
    setRewind: (on) => emulator.set_rewind(on),
    rewindPoints: () => Array.from(emulator.rewind_points(), (milliseconds) => milliseconds / 1000),
    rewindPicture: (index) => emulator.rewind_picture(index),
    rewindTo: (index) => emulator.rewind_to(index),
  };
}

/** Turns a wasm trap into a `CoreError`, and makes every later call give the same one. */
function reportingTraps(core: Core, onTrap: () => void): Core {
  let trap: CoreError | undefined;
  const rethrow = (cause: unknown): never => {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    trap = failure("trap", "The emulator met a fault of its own, and has stopped.");
    onTrap();
    throw trap;
  };
  const guard =
    (call: (...values: unknown[]) => unknown) =>
    (...values: unknown[]): unknown => {
      if (trap) throw trap;
      try {
        const result = call(...values);
        return result instanceof Promise ? result.catch(rethrow) : result;
      } catch (cause) {
        return rethrow(cause);
      }
    };
  return Object.fromEntries(Object.entries(core).map(([name, call]) => [name, guard(call)])) as unknown as Core;
}
