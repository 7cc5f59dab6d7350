import type { Build } from "./builds.ts";
import { coreError, NOT_DOWNLOADED } from "./errors.ts";

const imports = new Map<string, number>();
const unused = new WeakMap<WebAssembly.Module, unknown[]>();

/** A page never forgets a module, so an instance outlives its owner. It then serves the next. */
export const owners = new FinalizationRegistry<{ module: WebAssembly.Module; wasm: unknown }>(({ module, wasm }) =>
  unused.set(module, [...(unused.get(module) ?? []), wasm]),
);

/**
 * An instance that nobody else has, so that a trap ends only its owner. wasm-pack's glue holds one instance, and the same
 * address with another fragment is another copy of the glue. That also gets past a failed import, which is remembered.
 */
export async function instantiate<Wasm>({ glue, module }: Build): Promise<Wasm> {
  const used = unused.get(module)?.pop();
  if (used) return used as Wasm;
  const count = imports.get(glue) ?? 0;
  imports.set(glue, count + 1);
  const wasm = await import(/* @vite-ignore */ count ? `${glue}#${count}` : glue).catch(() => {
    throw coreError("no-build", NOT_DOWNLOADED, true);
  });
  await wasm.default({ module_or_path: module });
  return wasm;
}
