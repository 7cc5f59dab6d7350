/** How the core fails. The Rust's own errors have a `code` too. */

export interface CoreError extends Error {
  code?: string;
  /** Whether the same call may work later. */
  retry?: boolean;
}

export const NOT_DOWNLOADED =
  "Part of TSPlay could not be downloaded. Check the connection, then try again or reload the page.";
export const FAULT = "The emulator stopped because of a fault of its own. Your saves are safe.";

export function coreError(code: string | undefined, message: string, retry = false): CoreError {
  return Object.assign(new Error(message), { code, retry });
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof WebAssembly.RuntimeError ? "trap" : (error as CoreError | undefined)?.code;
}

/** Frees an object of the wasm's. After a trap that throws, but still keeps the garbage collector from trying. */
export function release(object: { free(): void }): void {
  try {
    object.free();
  } catch {
    // The instance is dead, and its memory with it.
  }
}
