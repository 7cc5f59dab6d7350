import { observed } from "../../common/observed.ts";
import { isSilent } from "./sample-queue.ts";
import type { QueueReport } from "./worklet.ts";
import workletUrl from "./worklet.ts?worker&url";

/** Seconds of sound to keep queued: at first, more for each underrun, and at most. */
const DEPTH = { least: 0.05, step: 0.015, most: 0.15 };
/** How long the clock of a running context may stand still. */
const STALL_MS = 1000;
/** After this many seconds of silence the queue rests. Most programs are silent most of the time. */
const REST_SECONDS = 1;
const SILENT_REPORT: QueueReport = { consumed: 0, underruns: 0, time: 0 };

/** The page's side of the sound. It never drives the machine, which runs the same in silence. */
export class Speaker {
  /** Why there can be no sound here, once that is known. */
  @observed problem: string | undefined;
  /** True while the browser holds the sound back until a gesture, or has lost its device. */
  @observed locked = false;
  #context: AudioContext | null = null;
  #gain: GainNode | null = null;
  #queue: AudioWorkletNode | null = null;
  #report = SILENT_REPORT;
  #sent = 0;
  #silentFrames = 0;
  #resting = false;
  #on = false;
  #volume = 1;
  /** What the context's clock last read, and when that was first seen. */
  #clock: { time: number; seenAt: number } | null = null;
  #stalled = false;
  /** The browser may hold a closed context and its port for good, and so whatever listens to them. */
  #listening = new AbortController();

  /** The rate at which samples are wanted; 0 while none would be heard. */
  get sampleRate(): number {
    const heard = this.#on && this.#queue && !this.#stalled;
    return heard && this.#context?.state === "running" ? this.#context.sampleRate : 0;
  }

  get queuedFrames(): number {
    if (this.#resting) return this.wantedFrames;
    const sinceReport = (this.#context?.currentTime ?? 0) - this.#report.time;
    return Math.max(0, Math.round(this.#sent - this.#report.consumed - sinceReport * this.sampleRate));
  }

  get wantedFrames(): number {
    return Math.round(Math.min(DEPTH.most, DEPTH.least + DEPTH.step * this.#report.underruns) * this.sampleRate);
  }

  /** While off, the context is suspended, so that the audio thread sleeps too. */
  set(on: boolean, volume: number): void {
    this.#volume = volume ** 2;
    if (this.#gain) this.#gain.gain.value = this.#volume;
    if (on === this.#on) return;
    this.#on = on;
    this.#clock = null;
    if (on) this.wake();
    else this.#context?.suspend().catch(() => {});
    this.#noteLock();
  }

  /** Call on each gesture: it unlocks the sound, and brings it back after an interruption or a lost device. */
  wake(): void {
    if (!this.#on || (this.problem && !isSecureContext)) return;
    if (this.#stalled) this.close();
    if (!this.#context) this.#open();
    else this.#context.resume().catch(() => {});
    this.#noteLock();
  }

  /**
   * Call at each refresh. After a call or a spell in the background, Safari's context can say "running" while its
   * clock stands still. Stopping and starting it often cures that; if not, the next gesture makes a new one.
   */
  watchClock(now: number): void {
    const context = this.#context;
    if (!this.#on || !this.#queue || context?.state !== "running") {
      this.#clock = null;
      return;
    }
    const time = context.currentTime;
    const moved = this.#clock !== null && this.#clock.time !== time;
    if (moved || !this.#clock) this.#clock = { time, seenAt: now };
    const stalled = !moved && (this.#stalled || now - this.#clock.seenAt > STALL_MS);
    if (stalled === this.#stalled) return;
    this.#stalled = stalled;
    const resume = () => (this.#on ? context.resume() : undefined);
    if (stalled)
      context
        .suspend()
        .then(resume)
        .catch(() => {});
    this.#noteLock();
  }

  play(samples: Float32Array): void {
    const frames = samples.length / 2;
    if (frames === 0) return;
    this.#silentFrames = isSilent(samples) ? this.#silentFrames + frames : 0;
    this.#rest(this.#silentFrames > REST_SECONDS * this.sampleRate);
    if (this.#resting) return;
    this.#sent += frames;
    this.#queue?.port.postMessage({ samples, wanted: this.wantedFrames }, [samples.buffer]);
  }

  close(): void {
    this.#listening.abort();
    this.#listening = new AbortController();
    this.#context?.close().catch(() => {});
    this.#context = this.#gain = this.#queue = this.#clock = null;
    this.#stalled = this.#resting = false;
    this.#report = SILENT_REPORT;
    this.#sent = 0;
  }

  newContext(options?: AudioContextOptions): AudioContext {
    // Without this, the silent switch of an iPhone mutes Web Audio.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "playback";
    return new AudioContext(options);
  }

  #noteLock(): void {
    this.locked = this.#on && (this.#queue !== null || !this.#context) && this.sampleRate === 0;
  }

  /** The context runs on, since Safari may not start it again without a gesture. */
  #rest(resting: boolean): void {
    if (resting === this.#resting || !this.#gain) return;
    this.#resting = resting;
    if (resting) this.#queue?.disconnect();
    else this.#queue?.connect(this.#gain);
  }

  async #open(): Promise<void> {
    try {
      const context = this.newContext();
      const { signal } = this.#listening;
      this.#context = context;
      const lost = () => {
        this.close();
        this.#noteLock();
      };
      context.addEventListener("error", lost, { signal });
      context.addEventListener("statechange", () => (context.state === "closed" ? lost() : this.#noteLock()), {
        signal,
      });
      await context.audioWorklet.addModule(workletUrl);
      if (context !== this.#context) return;
      const queue = new AudioWorkletNode(context, "tsplay-queue", { numberOfInputs: 0, outputChannelCount: [2] });
      this.#gain = new GainNode(context, { gain: this.#volume });
      queue.connect(this.#gain).connect(context.destination);
      this.#queue = queue;
      queue.port.addEventListener("message", ({ data }) => (this.#report = data), { signal });
      queue.port.start();
      this.problem = undefined;
    } catch {
      this.close();
      this.problem = isSecureContext
        ? "The browser could not start the sound."
        : "There is no sound, because this page is not served over HTTPS.";
    }
    this.#noteLock();
  }
}
