/** What the visitor hands over: files that are chosen, dropped or pasted, and pasted text. */
import { parseTarget } from "../source/link.ts";
import { rememberRom } from "../source/roms.ts";
import { readFile } from "./program.ts";
import type { Session } from "./session.ts";

const LARGEST_ROM = 65536;
/** More than anyone would type as one command or answer. */
const LONG_TEXT = 300;

/** No `accept` list: files are known by their content, and a phone would grey out extensions that it does not know. */
export function chooseFile(chosen: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  input.click();
}

async function takeRom(session: Session, file: File): Promise<boolean> {
  if (file.size > LARGEST_ROM) return false;
  const bytes = await readFile(file);
  const names = (await session.needCore()).addRom(bytes);
  if (names.length === 0) return false;
  await rememberRom(names, bytes);
  if (session.failure || session.program?.plan.missingRoms.some((name) => names.includes(name))) await session.retry();
  session.notices.show({ text: `Recognised ${names.join(" and ")}.` });
  return true;
}

export async function insertTape(session: Session, file: File): Promise<void> {
  const warnings = await session.core?.insertTape(await readFile(file), file.name);
  session.refresh();
  session.notices.show({
    text: [`${file.name} is in the deck.`, ...(warnings ?? [])].join(" "),
    actions: { "Run it instead": () => session.openFile(file) },
  });
}

/** ROMs are kept. Of the other files the last is opened, or goes into the deck if the machine is waiting for a tape. */
export async function takeFiles(session: Session, files: File[]): Promise<void> {
  let program: File | undefined;
  for (const file of files) if (!(await takeRom(session, file).catch(() => false))) program = file;
  if (!program) return;
  if (session.status === "needs-tape") {
    try {
      return await insertTape(session, program);
    } catch {
      // It is no tape, so it is opened like any other file.
    }
  }
  await session.openFile(program);
}

/** A whole program replaces what is running. A few lines for the program in memory, or an answer, are typed. */
async function isWholeProgram({ core, program }: Session, text: string): Promise<boolean> {
  if (!core || !program) return true;
  const numbered = text.match(/^\s*\d+\s*[a-z]/gim)?.length ?? 0;
  if (text.length > LONG_TEXT) {
    await core.loadTools();
    return numbered > 1 || !core.checkListing(text).diagnostics.some(({ severity }) => severity === "error");
  }
  const { editor } = core.activity();
  if (editor === "input" || numbered < 2 || numbered < text.trim().split(/[\r\n]+/).length) return false;
  await core.loadTools();
  return editor === null || core.listing().length === 0;
}

export function typeText(session: Session, text: string): void {
  const warnings = session.core?.paste(text) ?? [];
  session.input.count++;
  if (warnings.length > 0) session.notices.show({ text: warnings.join(" ") });
}

export async function takeText(session: Session, text: string): Promise<void> {
  const address = text.trim();
  if (/^https?:\/\/\S+$/.test(address) && session.activity?.editor !== "input") {
    await session.open({ link: parseTarget(address, document.baseURI) });
  } else if (await isWholeProgram(session, text)) {
    await session.openFile(new File([text], "Pasted listing"));
  } else typeText(session, text);
}

export function pickTape(session: Session): void {
  chooseFile((file) => session.attempt(() => insertTape(session, file)));
}

export function pickFile(session: Session): void {
  chooseFile((file) => takeFiles(session, [file]));
}
