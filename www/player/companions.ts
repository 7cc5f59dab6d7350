/** What runs beside a program without being needed to start it, and so is fetched afterwards. */
import { watchGamepads } from "./controls/gamepads.ts";
import { pickTape } from "./intake.ts";
import { Autosave } from "./saves/autosave.ts";
import { recorderOf } from "./saves/recorder.ts";
import type { Session } from "./session.ts";
import type { Shell } from "./shell.ts";

const accompanied = new WeakSet<Session>();

/** Calls `act` each time that `test` becomes true. */
function whenever(session: Session, test: () => boolean, act: () => void): void {
  let was = false;
  session.on("poll", () => {
    const is = test();
    if (is && !was) act();
    was = is;
  });
}

function revealPaper(session: Session, shell: Shell): void {
  const show = () => shell.showPanel("printer");
  if (shell.panel === null) show();
  else if (shell.panel !== "printer")
    session.notices.show({ text: "It is printing.", actions: { "See the paper": show } });
}

function offerTapes(session: Session): void {
  const recorder = recorderOf(session);
  const actions: Record<string, () => void> = {
    "Choose a tape": () => pickTape(session),
  };
  if (session.activity?.savedBlocks) actions["Use what I saved"] = () => recorder.insert();
  if (session.activity?.deck) actions["Rewind this one"] = () => session.core?.seek(0);
  // If the start-up plan foresaw this, its words say more, and one notice is enough.
  const foreseen = session.notices.list.find(({ text, actions }) => text === session.program?.plan.notice && !actions);
  if (foreseen) session.notices.dismiss(foreseen);
  session.notices.show({
    text: foreseen?.text ?? "The machine is waiting for a tape.",
    topic: "tape",
    actions,
    sticky: true,
  });
}

/** A zip that was only listed has notes and other members, which the core never saw. */
async function fetchExtras(session: Session, shell: Shell): Promise<void> {
  const { program } = session;
  if (!program) return;
  const { plan, source } = program;
  if (source.unpacked) {
    plan.members = (await source.members?.()) ?? [];
    // Undo starts a program again with the plan that it had.
    plan.notes = [...new Set([...((await source.notes?.()) ?? []), ...plan.notes])];
    session.changed();
  }
  if (session.program === program && plan.member && plan.notes.length > 0 && !program.restored) {
    session.notices.show({ text: "This program comes with notes.", actions: { Read: () => shell.showAbout("notes") } });
  }
}

/** Call after each start. */
export function accompany(session: Session, shell: Shell): void {
  if (accompanied.has(session)) return;
  accompanied.add(session);
  const autosave = new Autosave(session);
  const started = () => {
    const { previous, program, leftInPlay } = session;
    const edited = previous?.request.link.basic && program?.request.link.basic;
    if (previous && leftInPlay && !edited && !program?.restored) session.offerUndo(`You left ${previous.title}.`);
    autosave.begin();
    session.attempt(() => recorderOf(session).restore());
    fetchExtras(session, shell);
  };
  session.on("start", started);
  started();

  watchGamepads(session);
  const needsTape = () => session.status === "needs-tape";
  whenever(session, needsTape, () => offerTapes(session));
  whenever(
    session,
    () => !needsTape(),
    () => session.notices.dismissTopic("tape"),
  );
  whenever(
    session,
    () => Boolean(session.activity?.printerRows),
    () => revealPaper(session, shell),
  );
  whenever(
    session,
    () => session.activity?.status === "crashed",
    () => {
      const actions = {
        "Try another machine": () => shell.showAbout("machine"),
        Rewind: () => shell.rewind("filmstrip"),
      };
      session.notices.show({ text: "The program has crashed.", actions });
    },
  );
}
