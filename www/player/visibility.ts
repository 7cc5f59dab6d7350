/** Reports whether anyone could see an element: its tab is showing, and it is not scrolled away. */
export function watchVisibility(element: Element, report: (visible: boolean) => void, signal: AbortSignal): void {
  let onScreen = true;
  const update = () => report(onScreen && document.visibilityState !== "hidden");
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)?.isIntersecting ?? true;
    update();
  });
  observer.observe(element);
  document.addEventListener("visibilitychange", update, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    report(false);
  });
  update();
}
