/** What the visitor is told or offered when a program has just started. */
import type { Section } from "../layout/panel-choice.ts";
import type { Program } from "../session/program.ts";
import type { Ui } from "../ui.ts";

function warn({ deck, host, intake, notices, panel }: Ui, { plan, request, source }: Program): void {
  const ofRoms = plan.warnings.filter((text) => plan.missingRoms.some((name) => text.includes(name)));
  const [first, ...rest] = plan.warnings.filter((text) => !ofRoms.includes(text));
  if (plan.missingRoms.length > 0) {
    notices.show({
      text: `${ofRoms[0] ?? "A ROM is missing."} Drop your copy of ${plan.missingRoms.join(" and ")} here.`,
      actions: { "Choose a file": () => intake.pickFile() },
      sticky: true,
    });
  }
  const hasCode = plan.codeAddress !== undefined;
  const run = hasCode ? { [`Run the code at ${plan.codeAddress}`]: () => deck.runCode() } : undefined;
  if (plan.notice || run) notices.show({ text: plan.notice ?? "Machine code was loaded.", actions: run, sticky: true });
  const more = rest.length > 0 ? { [`${rest.length} more`]: () => panel.show("about", "start") } : undefined;
  // What the compiler says of a listing is for its author, and not for the readers of a page that shows it.
  const isForAuthor = plan.kind === "listing" && (host.compact || !host.listingPanel);
  if (first && !isForAuthor) notices.show({ text: first, actions: more });
  for (const text of request.link.warnings ?? []) notices.show({ text });
  if (source.stale) notices.show({ text: "The server could not be reached, so this is the copy from last time." });
}

function offerChoices({ deck, machine: { view }, notices, panel, settings }: Ui, { plan, request }: Program): void {
  const about = (section: Section) => () => panel.show("about", section);
  const medium = view?.drive?.isImage ? "disk" : "tape";
  if (plan.change) notices.show({ text: plan.change, actions: { Change: about("machine") } });
  if (medium === "disk" && !plan.program) panel.show("about", "programs");
  // A tape with a menu of its own is offered by that.
  else if (plan.programs.length > 1 && !request.link.program && !view?.tapeChoices.length) {
    const text = `This ${plan.kind === "listing" ? "listing" : medium} holds ${plan.programs.length} programs.`;
    notices.show({ text, actions: { Choose: about("programs") } });
  }
  if (settings.values.realTape && plan.kind === "tape" && medium === "tape") {
    const actions = { "Load at once": () => deck.setRealTape(false) };
    notices.show({ text: "Loading at the speed of a cassette.", actions });
  }
}

async function offerNotes({ loader, notices, panel }: Ui, program: Program): Promise<void> {
  await loader.describe(program);
  const { tag, plan } = loader.program ?? {};
  if (tag === program.tag && plan?.member && plan.notes.length > 0 && !program.restored)
    notices.show({ text: "This program comes with notes.", actions: { Read: () => panel.show("about", "notes") } });
}

export function offerAtStart(ui: Ui, program: Program, isUndo: boolean): void {
  if (isUndo) return;
  warn(ui, program);
  if (program.request.link.line !== undefined && ui.host.listingPanel) ui.panel.show("listing");
  else if (!program.restored) offerChoices(ui, program);
  offerNotes(ui, program);
}
