import type { Core } from "../../core/core.ts";
import type { PlayEvent } from "../../core/types.ts";
import type { Ui } from "../ui.ts";

/** Most programs never print, fail or want a tape, so the code that answers those is fetched when one does. */
export function offerWhileRunning({ events }: Core, ui: Ui): void {
  const { loader, notices } = ui;
  const answer = async (event: PlayEvent): Promise<void> => {
    const tag = loader.program?.tag;
    const occasions = await notices.fetched(import("./occasions.ts"));
    if (tag === loader.program?.tag) occasions?.answer(ui, event);
  };
  for (const kind of ["printed", "tape-menu", "dos-error"] as const) events.on(kind, answer);
  events.on("status", (event) => {
    const [needsTape, hasFailed] = [event.status === "needs-tape", ["crashed", "error"].includes(event.status)];
    if (!needsTape) notices.dismissTopic("tape");
    if (!hasFailed) notices.dismissTopic("other-rom");
    if (needsTape || hasFailed) answer(event);
  });
}
