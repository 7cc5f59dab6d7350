/** Runs a job to its end: in a Worker, or in slices on this thread where no Worker can be had. */
import { type BuildName, compiled } from "../builds.ts";
import { codeOf } from "../errors.ts";
import type { FullWasm, JobStep, Order, PlayerWasm } from "../types.ts";
import type { Task } from "./slices.ts";
import { inWorker, onThisThread, startWorker, type Thread } from "./threads.ts";

export interface JobOptions {
  signal?: AbortSignal;
  progress?(fraction: number, words: string): void;
  /** Gives a ROM, or something that was stored, if it can be had. */
  supply?(need: Extract<JobStep, { kind: "needs" }>): Promise<Uint8Array | undefined>;
  /** Takes each output as it is made. The job waits for it. */
  output?(bytes: Uint8Array): unknown;
}

/** `made` is the last output. It is empty if there was none. */
export type JobResult = Extract<JobStep, { kind: "done" }> & { made: Uint8Array };

/** A policy that refuses one Worker refuses them all, and reports each. */
let hasWorkers = true;

/** Lets a Worker start while the wasm is still on its way. */
export function prepareJobs(build: BuildName): void {
  if (hasWorkers) startWorker(build);
}

async function finish(thread: Thread, { signal, progress, supply, output }: JobOptions): Promise<JobResult> {
  let made: Uint8Array = new Uint8Array();
  let supplied: Uint8Array | undefined;
  try {
    for (;;) {
      signal?.throwIfAborted();
      const { step, outputs } = await thread.next(supplied);
      signal?.throwIfAborted();
      for (made of outputs) await output?.(made);
      if (step.kind === "done") return { ...step, made };
      if (step.kind === "working") progress?.(step.fraction, step.words);
      supplied = step.kind === "needs" ? await supply?.(step) : undefined;
    }
  } finally {
    thread.close();
  }
}

/** `wasm` is the page's own instance of that build. */
export async function runJob(
  { wasm, build }: { wasm: PlayerWasm; build: BuildName },
  order: Order,
  input: Uint8Array | undefined,
  options: JobOptions,
): Promise<JobResult> {
  const task: Task = { order, input };
  for (let wantsWorker = hasWorkers; ; ) {
    try {
      return await finish(wantsWorker ? inWorker(build, task) : onThisThread(wasm as FullWasm, task), options);
    } catch (error) {
      const code = codeOf(error);
      if (code === "no-worker") hasWorkers = wantsWorker = false;
      else if (code === "no-build" && wantsWorker) wantsWorker = false;
      else if (code === "no-decoder" && !task.codecs) task.codecs = await compiled("codecs");
      else throw error;
    }
  }
}
