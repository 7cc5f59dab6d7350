import { context, scaled, THUMBNAIL } from "../../common/canvas.ts";
import { observed } from "../../common/observed.ts";
import { formatLink } from "../../source/link.ts";
import type { Session } from "../session/session.ts";
import type { Downloads } from "./downloads.ts";
import { askToKeep } from "./lifetime.ts";
import { autosaves, namedSaves, newestFirst, newKey, type Save } from "./stores.ts";

/** Saved games. */
export class Saves {
  /** Named saves and then automatic ones, as they were when last read. */
  @observed list: Save[] = [];

  constructor(
    private readonly session: Session,
    private readonly downloads: Downloads,
  ) {}

  async read(): Promise<void> {
    this.list = [...(await newestFirst(namedSaves)), ...(await newestFirst(autosaves))];
  }

  /** Stores the game as it is now. False if storage refused it. */
  async write(key: string, name: string | null): Promise<boolean> {
    const { core, loader } = this.session;
    const { program, link } = loader;
    const { width, height } = THUMBNAIL;
    if (!program) return true;
    const save = core.use<Save>((emulator) => ({
      version: 1,
      key,
      name,
      title: program.title,
      identity: program.identity,
      link: link && formatLink({ ...link, state: undefined, replay: undefined, line: undefined }),
      time: Date.now(),
      thumbnail: context(scaled(emulator.frame(), width, height)).getImageData(0, 0, width, height),
      state: emulator.saveState(),
    }));
    return !save || (name === null ? autosaves : namedSaves).set(key, save);
  }

  async saveAs(name: string): Promise<boolean> {
    const isKept = await this.write(newKey(), name);
    if (!isKept) this.reportUnsaved();
    askToKeep().then(() => this.read());
    this.read();
    return isKept;
  }

  reportUnsaved(): void {
    this.session.notices.show({
      text: "This browser's storage is full or switched off, so the game is not being saved.",
      actions: { "Download it": () => this.downloads.state() },
    });
  }

  restore({ state, title, identity, link }: Save): Promise<boolean> {
    const { loader } = this.session;
    const saved = { state, title, identity };
    if (identity === loader.program?.identity) return loader.reopen({}, { saved });
    if (link === null) return loader.open({ link: {}, saved, file: new File([state as BlobPart], title) });
    return loader.open({ link: {}, saved, page: new URL(`./${link}`, location.href).href });
  }

  async delete(save: Save): Promise<void> {
    const store = save.name === null ? autosaves : namedSaves;
    await store.delete(save.key);
    const undo = () => store.set(save.key, save).then(() => this.read());
    this.session.notices.show({ text: "The save was deleted.", actions: { Undo: undo } });
    await this.read();
  }
}
