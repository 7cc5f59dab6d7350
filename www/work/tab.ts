/** What one tab remembers across reloads. Losing it loses no work. */

export function recall(name: string): string | null {
  try {
    return sessionStorage.getItem(`tsplay.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value = ""): void {
  try {
    sessionStorage.setItem(`tsplay.${name}`, value);
  } catch {
    // The newest item then stands in for the tab's own.
  }
}
