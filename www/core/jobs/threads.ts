/** The two places where a job can run. */
import { type BuildName, compiled, GLUE } from "../builds.ts";
import { coreError, FAULT } from "../errors.ts";
import type { FullWasm } from "../types.ts";
import type { Answer, Call } from "./messages.ts";
import { type Slice, slices, type Task } from "./slices.ts";
import workerUrl from "./worker.ts?worker&url";

export interface Thread {
  next(supplied?: Uint8Array): Promise<Slice>;
  close(): void;
}

/** Half a frame, so that a game plays on beside the job. */
const SLICE_MS = 8;
/** Wasm memory never shrinks, so a Worker that has read more than this, or decoded sound, is let go. */
const LARGE_INPUT = 2 ** 22;
/**
 * Chromium never answers for a Worker's script that is asked for just as one service worker gives way to another. The
 * script is small and was asked for with the wasm, and giving up too soon only runs one job on this thread.
 */
const START_MS = 1000;

/** A message, since a timer would be held back in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

export function onThisThread(wasm: FullWasm, task: Task): Thread {
  const job = slices(wasm, task, SLICE_MS);
  return {
    async next(supplied) {
      const { value } = await job.next(supplied);
      if (value.step.kind === "working") await nextTask();
      return value;
    },
    close: () => job.return(undefined as never),
  };
}

/** A Worker that has failed, even before it was called, answers every call with "no-worker". */
class JobWorker {
  readonly #worker: Worker | undefined;
  #answer: ((answer: Answer) => void) | undefined;
  #hasFailed = false;
  #hasStarted = false;

  constructor(build: BuildName) {
    // A Worker's script must have the page's origin. From anywhere else, a blob imports it.
    const shim = () => new Blob([`import ${JSON.stringify(workerUrl)}`], { type: "text/javascript" });
    try {
      const url = workerUrl.startsWith(`${origin}/`) ? workerUrl : URL.createObjectURL(shim());
      this.#worker = new Worker(url, { type: "module" });
      this.#worker.onmessage = ({ data }) => {
        this.#hasStarted = true;
        if (data) this.#answer?.(data);
      };
      this.#worker.onerror = this.#worker.onmessageerror = () => this.#fail();
      this.#worker.postMessage({ preload: GLUE[build] } satisfies Call);
    } catch {
      this.#fail();
    }
  }

  call(message: Call): Promise<Answer> {
    return new Promise((resolve) => {
      this.#answer = resolve;
      setTimeout(() => this.#hasStarted || resolve({ code: "no-build", message: FAULT }), START_MS);
      if (this.#hasFailed) this.#fail();
      else this.#worker?.postMessage(message);
    });
  }

  end(): void {
    this.#worker?.terminate();
  }

  /** False keeps the error from the page's own handlers. */
  #fail(): false {
    this.#hasFailed = true;
    this.#answer?.({ code: "no-worker", message: FAULT });
    return false;
  }
}

/** One that the next job need not wait for. */
let spare: JobWorker | undefined;

export function startWorker(build: BuildName): void {
  spare ??= new JobWorker(build);
}

/** Fails with "no-worker" if the job cannot run there at all. */
export function inWorker(build: BuildName, task: Task): Thread {
  const worker = spare ?? new JobWorker(build);
  let [hasBegun, isSound] = [false, true];
  spare = undefined;
  return {
    async next(supplied) {
      const answer = await worker.call(hasBegun ? { supplied } : { begin: { ...task, build: await compiled(build) } });
      hasBegun = true;
      if ("step" in answer) return answer;
      isSound = false;
      // The page's own instance is unharmed.
      if (answer.code === "trap") throw coreError("job-trap", FAULT, true);
      throw coreError(answer.code, answer.message);
    },
    close() {
      if (isSound && !spare && !task.codecs && (task.input?.length ?? 0) < LARGE_INPUT) spare = worker;
      else worker.end();
    },
  };
}
