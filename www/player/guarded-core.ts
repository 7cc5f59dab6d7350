import { createCore } from "../core/core.ts";
import type { Core, CoreError } from "../core/types.ts";
import { toolsUrl, wasmUrl } from "../source/assets.ts";
import { preloadRoms } from "../source/roms.ts";

export function isTrap(error: unknown): boolean {
  return (error as Partial<CoreError> | null)?.code === "trap";
}

/** A core that reports a wasm trap to `trapped`, whichever call or caller meets it. */
export async function createGuardedCore(trapped: () => void): Promise<Core> {
  preloadRoms();
  const core = await createCore(wasmUrl, toolsUrl);
  const rethrow = (error: unknown): never => {
    if (isTrap(error)) trapped();
    throw error;
  };
  return new Proxy(core, {
    get(_, name) {
      const method = Reflect.get(core, name);
      if (typeof method !== "function") return method;
      return (...values: unknown[]) => {
        try {
          const result = method.apply(core, values);
          return result instanceof Promise ? result.catch(rethrow) : result;
        } catch (error) {
          return rethrow(error);
        }
      };
    },
  });
}
