/** No markup is parsed and no style is inline, so a strict CSP has nothing to refuse and a title can only be text. */

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** One sheet serves all the posters, of which an index may have thousands. */
const sheets: Record<string, CSSStyleSheet> = {};

export function addStyles(root: ShadowRoot | Document, css: string): void {
  try {
    if (!sheets[css]) {
      sheets[css] = new CSSStyleSheet();
      sheets[css].replaceSync(css);
    }
    root.adoptedStyleSheets.push(sheets[css]);
  } catch {
    // Safari before 16.4.
    (root === document ? document.head : root).append(make("style", {}, css));
  }
}
