import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { hasCatalogue } from "../../../catalogue/catalogue.ts";
import "../../../catalogue/entry.ts";
import { chooseFile } from "../../../common/files.ts";
import { isTs1000, MACHINE_NAMES } from "../../../common/machines.ts";
import type { LowRam, MachineName, Plan } from "../../../core/types.ts";
import { playUrl } from "../../../source/assets.ts";
import { readFile } from "../../../source/download.ts";
import { formatLink } from "../../../source/link.ts";
import { linkInfo } from "../../../source/link-info.ts";
import { Sorter } from "../../input/sorter.ts";
import { warningsToShow } from "../../offers/start.ts";
import { Exports } from "../../storage/exports.ts";
import "./long-list.ts";
import type { Ui } from "../../ui.ts";
import * as icons from "../icons.ts";
import { button, choice } from "./fields.ts";
import * as panelIcons from "./icons.ts";
import "./document.ts";
import { Documents } from "../../zip/documents.ts";
import { zipContents } from "./zip.ts";

const MACHINES = Object.entries({ ...MACHINE_NAMES, spectrum: "TS2068, Spectrum ROM" }) as [MachineName, string][];
const RATES: [50 | 60, string][] = [
  [60, "60 Hz (America)"],
  [50, "50 Hz (Europe)"],
];

const MEMORY_SIZES = [1, 2, 16, 32, 48, 56];
const LOW_RAM: [LowRam, string][] = [
  ["auto", "When it is needed"],
  ["none", "None"],
  ["plain", "Plain RAM"],
  ["chr64", "64 characters"],
  ["chr128", "128 characters"],
];

/** Whatever a narrow strip has no room for is here too. */
function actions(ui: Ui): TemplateResult {
  const { controls, games, intake, layout, machine, panel, rewind, settings } = ui;
  const action = (path: string, label: string, click: () => unknown) =>
    html`<button class="action" @click=${click}>${icons.icon(path)}${label}</button>`;
  const { muted } = settings.values;
  const mute = action(muted ? icons.MUTED : icons.SOUND, muted ? "Unmute" : "Mute", () =>
    settings.choose({ muted: !muted }),
  );
  const replay = (path: string, label: string, act: () => void) =>
    action(path, label, () => {
      act();
      panel.backToPicture();
    });
  return html`<div class="actions">
    ${action(icons.REWIND, "Rewind", () => rewind.open("filmstrip"))}
    ${replay(icons.RESTART, "Restart", () => games.restart())}
    ${machine.view?.shuffle ? replay(panelIcons.SHUFFLE, "Shuffle", () => games.restart({ shuffle: true })) : nothing}
    ${machine.view?.edit === "changed" ? replay(icons.RESTART, "Original", () => games.restart({ original: true })) : nothing}
    ${games.past.length > 0 ? replay(panelIcons.UNDO, "Undo", () => games.undo()) : nothing}
    ${action(icons.KEYBOARD, "Keyboard", () => controls.toggle("keyboard"))}
    ${action(panelIcons.JOYSTICK, "Joystick", () => controls.toggle("pad"))}
    ${layout.room.shape === "sides" || layout.room.narrow ? mute : nothing}
    ${action(panelIcons.CAMERA, "Screenshot", () => ui.part(Exports).screenshot())}
    ${action(panelIcons.FILM, "Clip", () => rewind.open("filmstrip"))}
    ${action(panelIcons.COPY, "Copy text", () => ui.part(Exports).copyText())}
    ${action(panelIcons.OPEN, "Open a file", () => intake.pickFile())}
    <slot></slot>
  </div>`;
}

function contents({ loader, machine }: Ui, plan: Plan): TemplateResult {
  const choose = (number: number, name: string) => {
    // A name reads better in a link, but only a number is sure to mean one program.
    const plain = /^[a-z][\w .-]*$/i.test(name) && name === name.trim();
    const alone = plan.programs.filter((other) => other.name.toLowerCase() === name.toLowerCase()).length === 1;
    loader.reopen({ program: plain && alone ? name : String(number) });
  };
  const programs = plan.programs.map(({ number, name }) => ({
    label: name.trim() || "No name",
    detail: String(number),
    current: number === plan.program,
    choose: () => choose(number, name),
  }));
  const place =
    plan.kind === "listing" ? "in this listing" : `on this ${machine.view?.drive?.isImage ? "disk" : "tape"}`;
  return html`
    ${programs.length > 1 ? html`<h2 id="programs">Programs ${place}</h2><ts-long-list .items=${programs}></ts-long-list>` : nothing}`;
}

function cartridge({ loader, notices }: Ui, plan: Plan): TemplateResult {
  const insert = (file: File) =>
    notices.attempt(async () => {
      if (plan.kind === "cartridge") await loader.openFile(file);
      else await loader.reopen({ cart: undefined }, { cartridge: await readFile(file) });
    });
  const eject = () =>
    plan.kind === "cartridge"
      ? loader.open({ link: {} })
      : loader.reopen({ cart: undefined }, { cartridge: undefined, isEjected: true });
  return html`<div class="field"><span>Cartridge</span>
    <div class="row">${button("Insert…", () => chooseFile(insert))}${button("Eject", eject, plan.cartridge)}</div>
  </div>`;
}

function rom(ui: Ui, plan: Plan): TemplateResult {
  const { loader, notices } = ui;
  const replace = (...files: File[]) =>
    notices.attempt(async () => {
      const read = async (file: File) => ({ name: file.name, bytes: await readFile(file) });
      await ui.part(Sorter).useRom(await Promise.all(files.map(read)));
    });
  const standard = () => loader.reopen({ rom: undefined }, { rom: undefined });
  return html`<div class="field"><span>ROM<small>${plan.rom ?? "Standard"}</small></span>
    <div class="row">${button("Replace…", () => chooseFile(replace, true))}${button("Standard", standard, !!plan.rom)}</div>
  </div>`;
}

function ts1000Choices({ loader }: Ui, plan: Plan): TemplateResult {
  const sizes = MEMORY_SIZES.map((size): [number, string] => [size, `${size}K`]);
  return html`${choice("Memory", sizes, plan.memory, (memory) => loader.reopen({ memory }))}
    ${choice("RAM at 8K", LOW_RAM, plan.lowRam, (kind) => loader.reopen({ lowram: kind === "auto" ? undefined : kind }))}`;
}

function machineChoices(ui: Ui, plan: Plan): TemplateResult {
  const [{ loader }, addOns] = [ui, ui.machine.view?.addOns ?? []];
  const unset = { hz: undefined, memory: undefined, lowram: undefined };
  return html`<h2 id="machine">Machine</h2>
    ${choice("Model", MACHINES, plan.machine, (machine) => loader.reopen({ machine, ...unset }))}
    ${plan.machine === "ts2068" ? nothing : choice("Television", RATES, plan.hz, (hz) => loader.reopen({ hz }))}
    ${isTs1000(plan.machine) ? ts1000Choices(ui, plan) : [cartridge(ui, plan), rom(ui, plan)]}
    ${addOns.length > 0 ? html`<div class="field"><span>Fitted<small>${addOns.join(", ")}</small></span></div>` : nothing}
    <p class="quiet">A change starts the program again, and can be undone.</p>`;
}

function entry({ loader }: Ui, plan: Plan): TemplateResult | typeof nothing {
  if (!hasCatalogue || !loader.link) return nothing;
  const link = formatLink({ ...loader.link, member: plan.member, program: plan.program?.toString() });
  const open = (event: CustomEvent<string>) => {
    event.stopPropagation();
    loader.open({ link: {}, address: playUrl(event.detail) });
  };
  return html`<ts-entry .sought=${linkInfo(link)} @ts-open=${open}></ts-entry>`;
}

export function aboutPanel(ui: Ui, plan: Plan): TemplateResult {
  const { deck, loader } = ui;
  if (ui.part(Documents).reading) return html`<ts-document .ui=${ui}></ts-document>`;
  return html`${actions(ui)}
    <h2 id="start">${loader.program?.title}</h2>
    ${entry(ui, plan)}
    <p>${plan.steps.join(" ")}</p>
    ${[plan.notice ?? [], warningsToShow(ui, plan)].flat().map((text) => html`<p class="warning">${text}</p>`)}
    ${plan.codeAddress === undefined ? nothing : button(`Run the code at ${plan.codeAddress}`, () => deck.runCode())}
    ${guard([plan], () => contents(ui, plan))}
    ${zipContents(ui, plan)}
    ${machineChoices(ui, plan)}`;
}
