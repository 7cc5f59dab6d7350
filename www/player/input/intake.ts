import { chooseFile } from "../../common/files.ts";

/** See sorter.ts, which a first play can do without. */
interface Sorter {
  takeFiles(files: File[]): Promise<void>;
  takeText(text: string): Promise<void>;
}

/** Files and text that the visitor chooses, drops or pastes. */
export class Intake {
  constructor(private readonly sorter: () => Promise<Sorter | undefined>) {}

  pickFile(): void {
    chooseFile((file) => this.takeFiles([file]));
  }

  /** A drop's list is emptied when its event ends. */
  async takeFiles([...files]: Iterable<File>): Promise<void> {
    await (await this.sorter())?.takeFiles(files);
  }

  async takeText(text: string): Promise<void> {
    await (await this.sorter())?.takeText(text);
  }
}
