/** How long this browser keeps what the player stores. */

const ADVICE = "Keep a file of anything that matters.";
/** A frame in a page with `Cross-Origin-Embedder-Policy`, whose storage lasts only as long as that page. */
const { credentialless } = window as { credentialless?: boolean };
export const FORGETS = credentialless
  ? "This player forgets its saves when you leave or reload this page."
  : "This browser forgets an embedded player's saves when it closes.";

/** Safari, and every browser on an iPhone. No feature shows its rules for storage, so its maker's name must. */
export const isWebKit = navigator.vendor.startsWith("Apple");

/** WebKit keeps the storage of a frame from another site in memory only. */
export const isInMemory =
  credentialless || (isWebKit && [...location.ancestorOrigins].some((origin) => origin !== location.origin));

/** Asks the browser never to delete the site's storage by itself. It is free to refuse. */
export async function askToKeep(): Promise<void> {
  // It is missing without HTTPS.
  await navigator.storage?.persist().catch(() => {});
}

export async function lifetime(): Promise<string> {
  if (isInMemory) return `${FORGETS} ${ADVICE}`;
  if (await navigator.storage?.persisted().catch(() => false))
    return "This browser keeps your saves until you clear the site's data.";
  return isWebKit
    ? `This browser may delete your saves after seven days without a visit to this site. ${ADVICE}`
    : `This browser may delete your saves if it runs short of space. ${ADVICE}`;
}
