import { pickFile } from "./intake.ts";
import type { Session } from "./session.ts";
import type { Section, Shell } from "./shell.ts";

/** Tells the visitor whatever they need to know about a program that has just started. */
export function greet(session: Session, shell: Shell): void {
  const { program, notices } = session;
  if (!program) return;
  const { plan, request } = program;
  const about = (section: Section) => () => shell.showAbout(section);

  const ofRoms = plan.warnings.filter((text) => plan.missingRoms.some((name) => text.includes(name)));
  const warnings = plan.warnings.filter((text) => !ofRoms.includes(text));
  if (plan.missingRoms.length > 0) {
    notices.show({
      text: `${ofRoms[0] ?? "A ROM is missing."} Drop your copy of ${plan.missingRoms.join(" and ")} here.`,
      actions: { "Choose a file": () => pickFile(session) },
      sticky: true,
    });
  }
  const runCode = () => session.core?.runCode();
  const code = plan.codeAddress === null ? undefined : { [`Run the code at ${plan.codeAddress}`]: runCode };
  if (plan.notice || code)
    notices.show({ text: plan.notice ?? "Machine code was loaded.", actions: code, sticky: true });
  if (warnings[0]) {
    const more = warnings.length > 1 ? { [`${warnings.length - 1} more`]: about("start") } : undefined;
    notices.show({ text: warnings[0], actions: more });
  }
  for (const text of request.link.warnings ?? []) notices.show({ text });
  if (program.source.stale)
    notices.show({ text: "The server could not be reached, so this is the copy from last time." });
  if (program.restored) return;
  if (plan.change) notices.show({ text: plan.change, actions: { Change: about("machine") } });
  if (plan.programs.length > 1 && !request.link.program) {
    notices.show({ text: `This tape holds ${plan.programs.length} programs.`, actions: { Choose: about("programs") } });
  }
  if (session.settings.realTape && plan.kind === "tape") {
    const hurry = () => session.setRealTape(false);
    notices.show({ text: "Loading at the speed of a cassette.", actions: { "Load at once": hurry } });
  }
}
