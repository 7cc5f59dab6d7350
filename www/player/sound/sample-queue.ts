/** Each silent sample keeps this much of the last level, so a gap fades in a few milliseconds with no click. */
const FADE = 0.995;
const AUDIBLE = 0.001;
/** A queue this many times too deep is a backlog from a stall, which steering would take minutes to drain. */
const BACKLOG = 4;
/** Past this, silence is skipped, which takes back the delay without being heard. */
const SLACK = 1.5;

export const isSilent = (samples: Float32Array): boolean => samples.every((sample) => Math.abs(sample) < AUDIBLE);

/** Interleaved stereo chunks, on their way from the page to the audio thread's output. */
export class SampleQueue {
  /** Frames that have left the queue, played or dropped. */
  #consumed = 0;
  /** Times that it ran dry in the middle of a sound. */
  #underruns = 0;
  #chunks: Float32Array[] = [];
  #at = 0;
  #depth = 0;
  #playing = false;
  #left = 0;
  #right = 0;

  get consumed(): number {
    return this.#consumed;
  }

  get underruns(): number {
    return this.#underruns;
  }

  /** Playing starts, and starts again after a gap, once `wanted` frames are waiting. */
  push(samples: Float32Array, wanted: number): void {
    if (this.#depth > wanted * SLACK && isSilent(samples)) {
      this.#consumed += samples.length / 2;
      return;
    }
    if (this.#depth > wanted * BACKLOG) {
      this.#consumed += this.#depth;
      this.#chunks = [];
      this.#at = this.#depth = 0;
      this.#playing = false;
    }
    this.#chunks.push(samples);
    this.#depth += samples.length / 2;
    this.#playing ||= this.#depth >= wanted;
  }

  fill(left: Float32Array, right: Float32Array): void {
    for (let i = 0; i < left.length; i++) {
      if (this.#playing) this.#next();
      else {
        this.#left *= FADE;
        this.#right *= FADE;
      }
      left[i] = this.#left;
      right[i] = this.#right;
    }
  }

  #next(): void {
    const chunk = this.#chunks[0];
    if (!chunk) {
      this.#playing = false;
      if (Math.abs(this.#left) + Math.abs(this.#right) > AUDIBLE) this.#underruns++;
      return;
    }
    this.#left = chunk[this.#at++] ?? 0;
    this.#right = chunk[this.#at++] ?? 0;
    this.#depth--;
    this.#consumed++;
    if (this.#at >= chunk.length) {
      this.#chunks.shift();
      this.#at = 0;
    }
  }
}
