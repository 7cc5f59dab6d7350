/** Where our own files are. They are found from this script, which may be running in someone else's page. */

/** The address of a file, given its path from the top of the site. Every bundled script is one folder down. */
export function assetUrl(path: string): string {
  return new URL(/* @vite-ignore */ `../${path}`, import.meta.url).href;
}

/** The address that plays a link, given as `formatLink` writes it. */
export const playUrl = (link: string): string => assetUrl("") + link;
