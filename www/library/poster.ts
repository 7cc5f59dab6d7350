/** A program's poster, as a link that plays it. Its styles are in poster.css. */
import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import type { Card, Catalogue } from "../catalogue/catalogue.ts";
import { byline, joined, openInPlace } from "../catalogue/links.ts";
import type { Line } from "../catalogue/matching-line.ts";
import { MACHINE_NAMES } from "../common/machines.ts";
import type { Summary } from "./library.ts";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function markedLine(line: Summary["line"]): unknown {
  const mark = (piece: string, index: number) => (index % 2 ? html`<mark>${piece}</mark>` : piece);
  const show = (found?: Line) => found && html`<span class="line">${found.source}: ${found.pieces.map(mark)}</span>`;
  const shown = line?.then(show, () => nothing);
  return until(shown, nothing);
}

export function poster(catalogue: Catalogue, card: Card, line?: Summary["line"]): TemplateResult {
  const { caveat, clip, copies, fault, machine, thumbnail, title } = card;
  const show = (path: string | null) => (event: Event) => {
    const image = (event.currentTarget as Element).querySelector("img");
    if (image && path && clip && !lessMotion.matches) image.src = catalogue.url(path);
  };
  const badge = fault ?? caveat ?? (copies > 1 && `In ${copies} places`);
  return html`<a href=${catalogue.playUrl(card)} @click=${openInPlace}
    @pointerenter=${show(clip)} @focus=${show(clip)} @pointerleave=${show(thumbnail)} @blur=${show(thumbnail)}>
    <span class="picture">
      <img .src=${catalogue.url(thumbnail)} alt="" loading="lazy" decoding="async">
      ${badge ? html`<span class="badge ${fault ? "fault" : ""}">${badge}</span>` : nothing}
    </span>
    <b class="cut">${title}</b> <small class="cut">${joined(" · ", MACHINE_NAMES[machine], byline(card))}</small>
    ${markedLine(line)}
  </a>`;
}

export async function playSurprise(catalogue: Catalogue): Promise<void> {
  location.assign(catalogue.playUrl(await catalogue.surprise()));
}
