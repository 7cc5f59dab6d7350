/** A job cut into slices of time. The page and the Worker both run this. */
import type { Build } from "../builds.ts";
import { release } from "../errors.ts";
import { instantiate } from "../instance.ts";
import type { CodecsWasm, FullWasm, Job, JobStep, Order } from "../types.ts";

export interface Task {
  order: Order;
  input?: Uint8Array;
  /** The decoders of compressed sound, for a job that has turned out to need them. */
  codecs?: Build;
}

export interface Slice {
  step: JobStep;
  outputs: Uint8Array[];
}

/** Each `next` runs a slice, and takes whatever the last one needed. */
export type Slices = AsyncGenerator<Slice, Slice, Uint8Array | undefined>;

/** A slice also ends at an output, so that a clip's frames are made no faster than they are used. */
function runSlice(job: Job, milliseconds: number): Slice {
  const until = performance.now() + milliseconds;
  const outputs: Uint8Array[] = [];
  let step: JobStep;
  do {
    step = job.step();
    for (let output = job.take(); output; output = job.take()) outputs.push(output);
  } while (step.kind === "working" && outputs.length === 0 && performance.now() < until);
  return { step, outputs };
}

export async function* slices(wasm: FullWasm, { order, input, codecs }: Task, milliseconds: number): Slices {
  // A damaged file may make a decoder trap, so each job has an instance that no other sees.
  const decoder = codecs && (await instantiate<CodecsWasm>(codecs)).Decoder;
  function withDecoder<T>(work: () => T): T {
    if (decoder) wasm.setDecoder(decoder);
    try {
      return work();
    } finally {
      if (decoder) wasm.setDecoder(undefined);
    }
  }

  const job = withDecoder(() => new wasm.Job(order, input));
  try {
    for (;;) {
      const slice = withDecoder(() => runSlice(job, milliseconds));
      if (slice.step.kind === "done") return slice;
      const supplied = yield slice;
      if (slice.step.kind === "needs") job.supply(supplied);
    }
  } finally {
    release(job);
  }
}
