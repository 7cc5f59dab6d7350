/** One download: progress, a limit on size and on silence, retries with back-off, and an honest word on failure. */

import { assetUrl } from "./assets.ts";
import { SourceError } from "./error.ts";

/** The core's largest limit, which is a WAV recording's. */
const MAX_BYTES = 256 * 2 ** 20;
/** archive.org can take 13 seconds to begin an answer. */
const STALL_MS = 30_000;
const BACK_OFF_MS = [500, 2000];
const MAX_RETRY_AFTER_MS = 10_000;

export interface DownloadOptions {
  signal?: AbortSignal;
  /** Called with the bytes received so far. archive.org does not say how many there will be. */
  progress?(bytes: number): void;
  /** Tries once, and gives up early on silence, for when there is something to fall back on. */
  impatient?: boolean;
  /** A web page is what was asked for. */
  html?: boolean;
}

/** "refused" is the server's own no. "unreachable" may be one too, for the browser hides a status that lacks CORS. */
type Failure = "refused" | "busy" | "unreachable" | "stalled";

export class DownloadError extends SourceError {
  constructor(
    message: string,
    readonly failure: Failure,
    readonly retryAfterMs: number = 0,
  ) {
    super(message, failure !== "refused");
  }

  /** Whether the file might be found by another path. */
  get maybeMissing(): boolean {
    return this.failure === "refused" || this.failure === "unreachable";
  }
}

/** Rejects with a `DownloadError`, or with the signal's reason. */
export async function download(url: string, options: DownloadOptions = {}): Promise<Uint8Array> {
  for (const backOff of options.impatient ? [] : BACK_OFF_MS) {
    try {
      return await downloadOnce(url, options);
    } catch (error) {
      const passing = error instanceof DownloadError && (error.failure === "busy" || error.failure === "unreachable");
      if (!passing || error.retryAfterMs > MAX_RETRY_AFTER_MS) throw error;
      await sleep(Math.max(backOff, error.retryAfterMs), options.signal);
    }
  }
  return downloadOnce(url, options);
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new DownloadError(`The file is over the limit of ${MAX_BYTES >> 20} MB.`, "refused");
}

async function downloadOnce(url: string, { signal, progress, impatient, html }: DownloadOptions): Promise<Uint8Array> {
  signal?.throwIfAborted();
  const { host } = new URL(url);
  const request = new AbortController();
  const abort = (): void => request.abort();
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
    // A link must not read anything with the visitor's cookies. Our own files may be behind the host's login, though,
    // and only a request with the default options meets the page's preloads.
    const ours = ["roms/", "tapes/"].some((folder) => url.startsWith(assetUrl(folder)));
    const init: RequestInit = ours ? {} : { credentials: "omit", cache: "no-cache" };
    const response = await fetch(url, { ...init, signal: request.signal });
    answered = true;
    if (!response.ok) throw statusError(host, response);
    checkSize(Number(response.headers.get("Content-Length")));
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      expectMore();
      chunks.push(part.value);
      size += part.value.length;
      checkSize(size);
      progress?.(size);
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof DownloadError) throw error;
    if (request.signal.aborted) throw new DownloadError(`${host} stopped answering.`, "stalled");
    throw answered ? new DownloadError(`The download from ${host} was cut short.`, "busy") : hiddenError(url);
  } finally {
    clearTimeout(stallTimer);
    signal?.removeEventListener("abort", abort);
    abort();
  }

  const bytes = concatenate(chunks, size);
  if (!size) throw new DownloadError(`${host} sent an empty file.`, "refused");
  if (!html && isWebPage(bytes)) throw new DownloadError(`${host} sent a web page instead of the file.`, "refused");
  return bytes;
}

function statusError(host: string, { status, headers }: Response): DownloadError {
  const say = (words: string): string => `${host} ${words} (HTTP ${status}).`;
  if (status === 401 || status === 403) return new DownloadError(say("is withholding this file"), "refused");
  if (status === 404 || status === 410) return new DownloadError(say("has no such file"), "refused");
  if (status !== 408 && status !== 429 && status < 500) return new DownloadError(say("refused the request"), "refused");
  const retryAfter = headers.get("Retry-After") ?? "";
  const waitMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() || 0;
  return new DownloadError(say(status === 429 ? "is busy and asks us to wait" : "is having trouble"), "busy", waitMs);
}

function hiddenError(url: string): DownloadError {
  const { host, protocol, hostname } = new URL(url);
  if (!navigator.onLine) return new DownloadError(`This device is offline, so it cannot reach ${host}.`, "unreachable");
  if (location.protocol === "https:" && protocol === "http:" && !/^(localhost|127\.[\d.]+)$/.test(hostname)) {
    return new DownloadError("A secure page may not fetch from an http: address.", "refused");
  }
  return new DownloadError(
    `The browser could not read the file from ${host}, and does not say why. The server may be unreachable, ` +
      "may be withholding the file, or may not let other sites read it (CORS).",
    "unreachable",
  );
}

function isWebPage(bytes: Uint8Array): boolean {
  return /^\s*<(!doctype html|!--|html|head|body|\?xml)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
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
