/** What the visitor is told or offered when a program has just started. */
import type { Plan } from "../../core/types.ts";
import type { Section } from "../layout/panel-choice.ts";
import type { Program } from "../session/program.ts";
import type { Ui } from "../ui.ts";

const isOfRom = ({ missingRoms }: Plan, text: string): boolean => missingRoms.some((name) => text.includes(name));

/** What the compiler says of a listing is for its author, and not for the readers of a page that shows it. */
export function warningsToShow({ host }: Ui, plan: Plan): string[] {
  const isForAuthor = plan.kind === "listing" && (host.compact || !host.listingPanel);
  return plan.warnings.filter((text) => !isForAuthor || isOfRom(plan, text));
}

function warn(ui: Ui, { plan, request, source }: Program): void {
  const { deck, intake, notices, panel } = ui;
  const ofRoms = plan.warnings.filter((text) => isOfRom(plan, text));
  const [first, ...rest] = warningsToShow(ui, plan).filter((text) => !ofRoms.includes(text));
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
  if (first) notices.show({ text: first, actions: more });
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

/** A saved state does not say whether it came from a zip. Without this code, the program still plays. */
async function offerZip(ui: Ui, program: Program): Promise<void> {
  await ui.loader.describe(program);
  const { plan } = ui.loader.program ?? program;
  if (program.restored || plan.members.length + plan.others.length > 1)
    import("./zip.ts").then((late) => late.offerZip(ui, program.tag), Boolean);
}

export function offerAtStart(ui: Ui, program: Program, isUndo: boolean): void {
  if (isUndo) return;
  warn(ui, program);
  if (program.request.link.line !== undefined && ui.host.listingPanel) ui.panel.show("listing");
  else if (!program.restored) offerChoices(ui, program);
  offerZip(ui, program);
}
