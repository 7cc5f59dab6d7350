import { assetUrl } from "./assets.ts";

/** Long enough that keeping the site does not compete with the program's first moments. */
const DELAY_MS = 2000;

/** Has the site kept for use offline. Where that is not allowed, as on plain HTTP, the site simply needs the network. */
export function registerOffline(): void {
  const register = async (): Promise<unknown> => navigator.serviceWorker.register(assetUrl("sw.js"));
  setTimeout(() => register().catch(() => {}), DELAY_MS);
}
