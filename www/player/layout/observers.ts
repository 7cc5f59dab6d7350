/** What the browser says of the player's place in the page. */
import type { LitElement } from "lit";
import type { Screen } from "../screen/screen.ts";
import type { Layout } from "./layout.ts";

export function watchSize(root: ParentNode, layout: Layout, screen: Screen, signal: AbortSignal): void {
  const find = (selector: string) => root.querySelector(selector) as HTMLElement;
  const fit = (): void => {
    layout.measure(find(".frame"));
    const [tv, picture] = [find(".tv"), find(".picture")];
    screen.fit(tv, picture);
    layout.margin = tv.offsetLeft + picture.offsetLeft;
  };
  // Deferred, since a new layout changes the very sizes that are being observed.
  const observer = new ResizeObserver(() => setTimeout(fit));
  observer.observe(find(".frame"));
  observer.observe(find(".tv"));
  addEventListener("resize", fit, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  fit();
}

/** Reports whether anyone could see a player: its tab is showing, and it is not scrolled away. */
export function watchVisibility(element: LitElement, report: (visible: boolean) => void, signal: AbortSignal): void {
  let onScreen = true;
  const update = () => report(onScreen && document.visibilityState !== "hidden");
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)?.isIntersecting ?? true;
    update();
  });
  // The frame may fill the window while the element's place is scrolled away.
  element.updateComplete.then(
    () => signal.aborted || observer.observe(element.renderRoot.querySelector(".frame") as Element),
  );
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    report(false);
  });
  update();
}
