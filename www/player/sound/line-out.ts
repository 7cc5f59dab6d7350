/** How many seconds are with the audio thread, which plays them however busy or hidden the page is. They take 12 MB. */
const AHEAD = 60;
/** The start is a multiple of this many seconds. That is exact in binary, so the browser interpolates no sample. */
const GRID = 0.25;

export interface LineEvents {
  /** Gives the next samples: fewer at the end, and nothing if they cannot be had. */
  read(count: number): Float32Array | undefined;
  /** Comes after each whole second. */
  played(seconds: number): void;
  ended(isWhole: boolean): void;
}

/** Plays samples exactly as they are, on both channels of a context of its own, which it closes at the end. */
export class LineOut {
  readonly #listening = new AbortController();
  readonly #start: number;
  #scheduled = 0;
  #played = 0;
  #hasAll = false;

  constructor(
    private readonly context: AudioContext,
    private readonly on: LineEvents,
  ) {
    this.#start = (Math.ceil(context.currentTime / GRID) + 1) * GRID;
  }

  /** Call it in a gesture. */
  play(): void {
    const [{ context }, { signal }] = [this, this.#listening];
    // A call or a lost device leaves a hole in the sound, even if it then goes on.
    context.addEventListener("statechange", () => context.state === "running" || this.#end(false), { signal });
    context.addEventListener("error", () => this.#end(false), { signal });
    context.resume().catch(() => this.#end(false));
    this.#fill();
  }

  stop(): void {
    this.#listening.abort();
    this.context.close().catch(() => {});
  }

  #end(isWhole: boolean): void {
    if (this.#listening.signal.aborted) return;
    this.stop();
    this.on.ended(isWhole);
  }

  #fill(): void {
    const { context } = this;
    const { sampleRate } = context;
    while (!this.#hasAll && this.#scheduled < this.#played + AHEAD) {
      const [samples, time] = [this.on.read(sampleRate), this.#start + this.#scheduled];
      // A tape begins with silence or a tone, so the first second may be a little late.
      if (!samples || (samples.length > 0 && this.#scheduled > 0 && time < context.currentTime))
        return void this.#end(false);
      this.#hasAll = samples.length < sampleRate;
      const buffer = new AudioBuffer({ length: Math.max(1, samples.length), sampleRate });
      buffer.getChannelData(0).set(samples);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.addEventListener("ended", () => this.#next(source), { signal: this.#listening.signal, once: true });
      source.connect(context.destination);
      source.start(time);
      this.#scheduled++;
    }
  }

  #next(done: AudioBufferSourceNode): void {
    done.disconnect();
    done.buffer = null;
    this.#played++;
    if (this.#hasAll && this.#played === this.#scheduled) return void this.#end(true);
    this.#fill();
    if (!this.#listening.signal.aborted) this.on.played(this.#played);
  }
}
