/** One download: progress, limits on size, silence and time, retries with back-off, and an honest word on failure. */

import type { DownloadFailure } from "../core/types.ts";
import { assetUrl } from "./assets.ts";

/** The core's largest limit, which is a WAV recording's. */
const MAX_BYTES = 256 * 2 ** 20;
/** Generous, since archive.org sends nothing until it has found a member in its zip. */
const STALL_MS = 30_000;
/** Ends a download that drips too fast to count as stalled. */
const LIMIT_MINUTES = 10;
const BACK_OFF_MS = [500, 2000];
const MAX_RETRY_AFTER_MS = 10_000;

export interface DownloadOptions {
  signal?: AbortSignal;
  /** Called with the bytes received so far. archive.org does not say how many there will be. */
  progress?(bytes: number): void;
  /** Tries once, and gives up early on silence, for when there is something to fall back on. */
  impatient?: boolean;
  /** The most bytes that are worth having. */
  limit?: number;
}

export class DownloadError extends Error {
  /** Whether trying again could help. */
  readonly retry: boolean;

  /** @param retryAfterMs How long the server asks us to wait; infinite if only the visitor should try again. */
  constructor(
    message: string,
    readonly failure: DownloadFailure,
    readonly retryAfterMs: number = 0,
    readonly size: number = 0,
  ) {
    super(message);
    this.retry = failure === "busy" || failure === "hidden";
  }
}

/** Requests that were sent before they were known to be needed. Each serves once. */
const prefetched = new Map<string, { response: Promise<Response>; request: AbortController }>();

function send(url: string, request: AbortController): Promise<Response> {
  // A link must not read anything with the visitor's cookies. Our own files may be behind the host's login, though,
  // and only a request with the default options meets the page's preloads.
  const ours = ["roms/", "tapes/"].some((folder) => url.startsWith(assetUrl(folder)));
  return fetch(url, { ...(ours ? {} : { credentials: "omit", cache: "no-cache" }), signal: request.signal });
}

export function sendEarly(url: string): void {
  const request = new AbortController();
  const response = send(url, request);
  response.catch(() => {});
  prefetched.set(url, { response, request });
}

/** Rejects with a `DownloadError`, or with the signal's reason. */
export async function download(url: string, options: DownloadOptions = {}): Promise<Uint8Array> {
  for (const backOff of options.impatient ? [] : BACK_OFF_MS) {
    try {
      return await downloadOnce(url, options);
    } catch (error) {
      if (!(error instanceof DownloadError && error.retry) || error.retryAfterMs > MAX_RETRY_AFTER_MS) throw error;
      await sleep(Math.max(backOff, error.retryAfterMs), options.signal);
    }
  }
  return downloadOnce(url, options);
}

export async function readFile(file: File): Promise<Uint8Array> {
  checkSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new DownloadError(`The file is over the limit of ${MAX_BYTES >> 20} MB.`, "withheld");
}

async function downloadOnce(url: string, options: DownloadOptions): Promise<Uint8Array> {
  const { signal, progress, impatient, limit = Infinity } = options;
  signal?.throwIfAborted();
  const { host } = new URL(url);
  const early = prefetched.get(url);
  prefetched.delete(url);
  const request = early?.request ?? new AbortController();
  const abort = (): void => request.abort();
  const late = new DownloadError(`The download from ${host} took over ${LIMIT_MINUTES} minutes.`, "busy", Infinity);
  const limitTimer = setTimeout(() => request.abort(late), LIMIT_MINUTES * 60_000);
  const check = (bytes: number, whole: number): void => {
    if (bytes > limit) throw new DownloadError("The file is too large.", "over-limit", 0, whole);
    checkSize(bytes);
  };
  let stallTimer: ReturnType<typeof setTimeout> | undefined;
  const expectMore = (): void => {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(abort, impatient ? STALL_MS / 4 : STALL_MS);
  };
  const chunks: Uint8Array[] = [];
  let size = 0;
  let answered = false;

  signal?.addEventListener("abort", abort);
  try {
    expectMore();
    const response = await (early?.response ?? send(url, request));
    answered = true;
    if (!response.ok) throw statusError(host, response);
    const length = Number(response.headers.get("Content-Length"));
    check(length, length);
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      expectMore();
      chunks.push(part.value);
      size += part.value.length;
      check(size, 0);
      progress?.(size);
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof DownloadError) throw error;
    if (request.signal.reason === late) throw late;
    if (request.signal.aborted) throw new DownloadError(`${host} stopped answering.`, "busy", Infinity);
    throw answered ? new DownloadError(`The download from ${host} was cut short.`, "busy") : hiddenError(url);
  } finally {
    clearTimeout(stallTimer);
    clearTimeout(limitTimer);
    signal?.removeEventListener("abort", abort);
    abort();
  }

  return concatenate(chunks, size);
}

function statusError(host: string, { status, headers }: Response): DownloadError {
  const say = (words: string): string => `${host} ${words} (HTTP ${status}).`;
  if ([401, 403, 451].includes(status)) return new DownloadError(say("is withholding this file"), "withheld");
  if (status === 404 || status === 410) return new DownloadError(say("has no such file"), "missing");
  if (status !== 408 && status !== 429 && status < 500) return new DownloadError(say("refused the request"), "missing");
  const retryAfter = headers.get("Retry-After") ?? "";
  const waitMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() || 0;
  return new DownloadError(say(status === 429 ? "is busy and asks us to wait" : "is having trouble"), "busy", waitMs);
}

function hiddenError(url: string): DownloadError {
  const { host, protocol, hostname } = new URL(url);
  if (!navigator.onLine) return new DownloadError(`This device is offline, so it cannot reach ${host}.`, "hidden");
  if (location.protocol === "https:" && protocol === "http:" && !/^(localhost|127\.[\d.]+)$/.test(hostname)) {
    return new DownloadError("A secure page may not fetch from an http: address.", "missing");
  }
  return new DownloadError(
    `The browser could not read the file from ${host}, and does not say why. The server may be unreachable, ` +
      "may be withholding the file, or may not let other sites read it (CORS).",
    "hidden",
  );
}

function concatenate(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Ends early on abort, which the next attempt then reports. */
function sleep(ms: number, signal?: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal?.addEventListener("abort", resolve, { once: true });
  });
}
