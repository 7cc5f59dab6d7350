/** The audio thread's side: only a queue, which reports how far it has played. */
import { SampleQueue } from "./sample-queue.ts";

declare const currentTime: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

export interface QueueReport {
  consumed: number;
  underruns: number;
  /** The context's time when this was true. */
  time: number;
}

const BLOCKS_PER_REPORT = 32;

class QueueProcessor extends AudioWorkletProcessor {
  readonly #queue = new SampleQueue();
  #blocks = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => this.#queue.push(data.samples, data.wanted);
  }

  process(_inputs: unknown, outputs: [[Float32Array, Float32Array]]): boolean {
    this.#queue.fill(...outputs[0]);
    if (++this.#blocks % BLOCKS_PER_REPORT === 0) {
      const { consumed, underruns } = this.#queue;
      this.port.postMessage({ consumed, underruns, time: currentTime } satisfies QueueReport);
    }
    return true;
  }
}

registerProcessor("tsplay-queue", QueueProcessor);
