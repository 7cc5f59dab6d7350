/** The Worker's side: it runs one slice of a job for each call. */
import { codeOf } from "../errors.ts";
import { instantiate } from "../instance.ts";
import type { FullWasm } from "../types.ts";
import type { Answer, Call } from "./messages.ts";
import { type Slices, slices } from "./slices.ts";

const SLICE_MS = 30;

const instances = new Map<string, FullWasm>();
let job: Slices;

async function answer({ begin, supplied }: Call): Promise<Answer> {
  if (begin) {
    const wasm = instances.get(begin.build.name) ?? (await instantiate<FullWasm>(begin.build));
    instances.set(begin.build.name, wasm);
    await job?.return(undefined as never);
    job = slices(wasm, begin, SLICE_MS);
  }
  return (await job.next(supplied)).value;
}

self.onmessage = async ({ data }: MessageEvent<Call>) => {
  if (data.preload) postMessage(void (await import(/* @vite-ignore */ data.preload).catch(() => {})));
  else postMessage(await answer(data).catch((error) => ({ code: codeOf(error), message: error.message })));
};
self.onmessageerror = () => postMessage({ code: "no-worker", message: "" });
