// The visitor's work, as it lies in the browser's storage.

import type { BrowserContext, Page } from "@playwright/test";
import { until } from "./browser.ts";
import { button } from "./player.ts";

/** The player makes it some time after a start. To open it before then would make it with no place for values. */
const hasStore = (page: Page) =>
  page.evaluate(async () => (await indexedDB.databases()).some(({ name }) => name === "tsplay-work"));

/** Each stored item, with its data as Latin-1 text. It reads the database itself, so nothing in memory can stand in. */
export async function storedWork(page: Page) {
  if (!(await hasStore(page))) return [];
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("tsplay-work"));
    const store = database.transaction("values").objectStore("values");
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    database.close();
    const all = new Map(keys.map((key, place) => [key, values[place]]));
    const textOf = ({ id }) => new TextDecoder("latin1").decode(all.get(`data ${id}`)).replaceAll("\0", "");
    return keys
      .filter((key) => key.startsWith("item "))
      .map((key) => ({ ...all.get(key), text: textOf(all.get(key)) }));
  });
}

/** Waits until so many stored items pass a test, and gives them. */
export function untilStored(page: Page, passes: (item) => unknown, count = 1) {
  let all = [];
  const found = async () => {
    all = await storedWork(page);
    return all.filter(passes).length === count && all.filter(passes);
  };
  return until(found, () => `${count} of ${passes} among ${JSON.stringify(all.map(({ text, ...item }) => item))}`);
}

/**
 * Gives a switch that makes every write to the store of work fail as on a full disk. Chromium's own quota cannot be
 * lowered and raised at will, since it remembers the room that it had for half a minute.
 */
export async function fillableDisk(context: BrowserContext) {
  await context.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...parts) {
      if (this.transaction.db.name === "tsplay-work" && localStorage.full)
        throw new DOMException("", "QuotaExceededError");
      return put.apply(this, parts);
    };
  });
  return (page: Page, isFull: boolean) =>
    page.evaluate((full) => localStorage.setItem("full", full), isFull ? "1" : "");
}

/** Keeps the store of work busy, as a slow disk or another tab's import would. Gives the way to let it go. */
export async function occupyStore(page: Page) {
  await until(() => hasStore(page));
  await page.evaluate(async () => {
    const opening = indexedDB.open("tsplay-work");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("values", "readwrite").objectStore("values");
    const spin = () => globalThis.isOccupied && store.count().addEventListener("success", spin);
    globalThis.isOccupied = true;
    spin();
  });
  return () => page.evaluate(() => (globalThis.isOccupied = false));
}

/** Ends a tab's process, so that none of its handlers runs. */
export async function kill(page: Page) {
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
  await page.close();
}

export const rows = (page: Page, name: RegExp) => page.locator("ts-work .item").filter({ hasText: name });

/** Opens "Your work" with every program unfolded. */
export async function showAllWork(page: Page) {
  await button(page, "Your work").click();
  await page.getByRole("dialog").getByRole("button", { name: "Export all", disabled: false }).waitFor();
  const folded = page.getByRole("dialog").locator("details:not([open]) > summary");
  // Real clicks, one at a time, take seconds for a long list.
  while (await folded.count()) await folded.evaluateAll((all: HTMLElement[]) => all.map((one) => one.click()));
}
