/** Fetches the part of embed.js that is needed only once something is played. */

/** Where the bundler has put stage/index.ts. */
declare const STAGE_FILE: string;

type Stage = typeof import("./stage/index.ts");

let stage: Stage | undefined;
let attempts = 0;
const waiting: { run(stage: Stage): void; fail(error: unknown): void }[] = [];

async function fetchStage(): Promise<void> {
  const attempt = ++attempts;
  try {
    // A browser remembers a failed import, so each attempt has an address of its own.
    const fetched = await import(/* @vite-ignore */ new URL(`${STAGE_FILE}-${attempt}`, import.meta.url).href);
    stage ??= fetched;
    for (const { run } of waiting.splice(0)) run(fetched);
  } catch (error) {
    if (attempt === attempts) for (const { fail } of waiting.splice(0)) fail(error);
  }
}

/** Does each `work` in the order given. If it had to wait, it is told when it was given. */
export function withStage<T>(work: (stage: Stage, at?: number) => T | Promise<T>, isRetry = false): Promise<T> {
  const at = stage ? undefined : Date.now();
  return new Promise((resolve, fail) => {
    const run = (stage: Stage): void => resolve(work(stage, at));
    if (stage) run(stage);
    else if (waiting.push({ run, fail }) === 1 || isRetry) fetchStage();
  });
}
