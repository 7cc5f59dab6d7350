/**
 * What the page and the Worker say: one call, and then one answer. Comlink would drop an error's `code`, and never
 * settle a call to a Worker that has failed; mending those takes more lines than this does.
 */
import type { Build } from "../builds.ts";
import type { Slice, Task } from "./slices.ts";

export interface Call {
  /** The glue that the first job will want. The answer is empty, and shows that the Worker has started. */
  preload?: string;
  /** Begins a job, in place of any that is unfinished. */
  begin?: Task & { build: Build };
  supplied?: Uint8Array;
}

export type Answer = Slice | { code?: string; message: string };
