import { watch } from "../../common/observed.ts";
import type { Session } from "../session/session.ts";

const topic = "wait";

/** Looks ahead on a copy for time in which the program only computes, and offers to skip it. */
export function offerToSkipWaits({ core, notices }: Session): void {
  let search = new AbortController();
  core.events.on("started", () => search.abort());
  core.events.on("may-wait", ({ copy }) => {
    search.abort();
    search = new AbortController();
    const output = (found: Uint8Array) => core.use((emulator) => emulator.noteWait(found));
    // If this fails, the visitor only waits.
    core.job("wait", copy, { signal: search.signal, output }).catch(() => {});
  });

  const actions = { "Skip the wait": () => core.command((emulator) => emulator.skipWait()) };
  watch(
    () => core.view?.canSkipWait,
    (can) =>
      can ? notices.show({ text: "It is working.", topic, actions, sticky: true }) : notices.dismissTopic(topic),
  );
}
