/** Reports whether enough of an element shows to watch it: half of it, or half the window. */
export function watchSight(element: Element, report: (isInSight: boolean) => void): void {
  const threshold = Array.from({ length: 21 }, (_, step) => step / 20);
  const judge = ({ isIntersecting, intersectionRect, boundingClientRect }: IntersectionObserverEntry): void =>
    report(isIntersecting && intersectionRect.height * 2 >= Math.min(boundingClientRect.height, innerHeight));
  new IntersectionObserver((entries) => entries.slice(-1).forEach(judge), { threshold }).observe(element);
}
