/** What is being typed in the editor, as items of the visitor's work. */
import { hash } from "../common/hash.ts";
import type { FullCore } from "../core/core.ts";
import type { Ui } from "../player/ui.ts";
import { plainLink } from "../player/work/capture.ts";
import { type Item, newId, versionOf } from "../work/item.ts";
import { work } from "../work/store.ts";
import { recall, remember } from "../work/tab.ts";

/** One change that takes out so many characters leaves the text before it as an earlier version. */
const LARGE_CUT = 100;

/** The drafts that this page has made, and so may write again. */
const made = new Set<string>();

/** Releases up to 0.1 filed a draft under this. It leaves out lines with codes or graphics, which a program may POKE. */
function fingerprint(core: FullCore): string {
  const lines = core.use((emulator) => emulator.listing()) ?? [];
  let sum = 0;
  for (const { number, spans } of lines) {
    const steady = spans.every(({ kind }) => kind !== "escape" && kind !== "glyph");
    sum = hash(number + (steady ? spans.map(({ text }) => text).join("") : ""), sum);
  }
  return `${lines.length}:${sum}`;
}

/** The draft of the running program: this tab's own, or else the newest. */
export async function findDraft(core: FullCore, { loader, machine }: Ui): Promise<Item | undefined> {
  const all = (await work.read()).filter(({ kind }) => kind === "draft");
  const names = [loader.program?.identity, all.some(({ identity }) => !identity) && fingerprint(core)];
  const ours = all.filter(({ programs }) => programs?.some((name) => names.includes(name)));
  const own = ours.find(({ id }) => recall(`made ${id}`) !== null);
  const draft = own ?? ours[0];
  // What has just been typed at the prompt comes before another day's draft, or one that was begun from nothing.
  const isOvertaken = machine.view?.edit && (!own || own.basis === hash(""));
  return draft?.isDiscarded || isOvertaken ? undefined : draft;
}

/** One text. A draft that another page made is never written, and the first change goes to a new one. */
export class Draft {
  constructor(
    private readonly ui: Ui,
    private readonly picture: () => string | undefined,
    public text: string,
    public item?: Item,
  ) {}

  /** Whether the Listing panel should open with this in the editor. */
  static isOpen({ id, isOpen }: Item): boolean {
    return !!isOpen && recall(`closed ${id}`) === null;
  }

  setOpen(isOpen: boolean): void {
    const { item } = this;
    if (item && made.has(item.id)) this.keep({ isOpen, time: item.time });
    else if (item && !isOpen) remember(`closed ${item.id}`);
  }

  keep(change: Partial<Item>, text = this.text): void {
    const { item: old, ui } = this;
    const { program, link } = ui.loader;
    const isOwn = old && made.has(old.id) && this.text.length - text.length < LARGE_CUT;
    const { identity = "", title = "" } = program ?? {};
    const place = old?.identity ? {} : { identity, title, link: link && plainLink(link), programs: [identity] };
    const birth = isOwn ? {} : { id: newId(), follows: old && versionOf(old) };
    const time = Math.max(Date.now(), (old?.time ?? 0) + 1);
    this.item = { kind: "draft", ...old, ...place, ...birth, time, isDiscarded: false, ...change } as Item;
    this.text = text;
    made.add(this.item.id);
    remember(`made ${this.item.id}`);
    work.put({ item: this.item, data: new TextEncoder().encode(text), picture: this.picture() });
  }
}
