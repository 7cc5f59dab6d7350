import { html, render } from "lit";
import type { TsPlayer } from "../player/ts-player.ts";
import { ShareChoice } from "./share-choice.ts";

const dialog = document.body.appendChild(document.createElement("dialog"));
dialog.setAttribute("aria-labelledby", "share-title");
// Only the backdrop lies outside the dialog's own box.
dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) dialog.close();
});

/** The machine stands still while the dialog is open, so that "this moment" is the one that the visitor saw. */
export function showShare(player: TsPlayer): void {
  if (dialog.open || !player.programTitle) return;
  const { paused, programTitle } = player;
  const heading = html`<form method="dialog"><h2 id="share-title">Share ${programTitle}</h2><button>Close</button></form>`;
  render([heading, new ShareChoice(player)], dialog);
  player.pause();
  dialog.onclose = () => {
    render(null, dialog);
    player.paused = paused;
    player.focus();
  };
  dialog.showModal();
}
