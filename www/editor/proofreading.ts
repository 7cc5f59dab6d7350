import { observed } from "../common/observed.ts";
import type { Core, FullCore } from "../core/core.ts";
import type { JobOptions } from "../core/jobs/run.ts";
import type { EditorOrder, MarkedMend, MarkedText } from "../core/types.ts";
import type { Ui } from "../player/ui.ts";

/** `text` is what was read, to which the places refer. */
export type Proof = MarkedText & { text: string };

/** As CodeMirror holds a text, and as the core counts places in one. */
export const withPlainRows = (text: string): string => text.replace(/\r\n?/g, "\n");

/** Takes away the notice of the compiler's first warning, where the findings say more. */
export function dismissWarning({ loader, notices }: Ui): void {
  const { kind, warnings = [] } = loader.program?.plan ?? {};
  if (kind === "listing") notices.dismiss(notices.list.find(({ text }) => warnings.includes(text)));
}

/** Runs one of the editor's jobs, and reads its result. */
export async function ask<T>(
  core: Pick<Core, "job">,
  editor: EditorOrder,
  copy?: Uint8Array,
  options?: JobOptions,
): Promise<T> {
  return JSON.parse(new TextDecoder().decode((await core.job({ editor }, copy, options)).made));
}

/** The findings in a text that is being typed. They are looked for in the Worker, so that no text makes typing lag. */
export class Proofreading {
  /** It may be of an earlier text. */
  @observed proof: Proof | undefined;
  /** Why the text could not be read. */
  @observed failure = "";
  readonly #original: string;
  #reading: Promise<void> | undefined;

  constructor(
    private readonly core: FullCore,
    private readonly text: () => string,
  ) {
    this.#original = core.use((emulator) => emulator.listingAsSaved()) ?? "";
  }

  /** Gives the findings in the text as it is now; or nothing, if it has changed meanwhile. */
  async update(): Promise<Proof | undefined> {
    while (this.#reading) await this.#reading;
    if (!this.#current()) {
      this.#reading = this.#read(this.text()).finally(() => (this.#reading = undefined));
      await this.#reading;
    }
    return this.#current();
  }

  /** Those of some mends that the text as it is now still calls for, with their places in it. */
  async stillRight(wanted: MarkedMend[]): Promise<{ text: string; mends: MarkedMend[] }> {
    const key = (mend: MarkedMend): string => JSON.stringify([mend.old, mend.new]);
    const [before, keys] = [this.proof, new Set(wanted.map(key))];
    const proof = await this.update();
    const offered = proof?.findings.flatMap(({ mend }) => mend ?? []) ?? [];
    return { text: proof?.text ?? "", mends: proof === before ? wanted : offered.filter((it) => keys.has(key(it))) };
  }

  #current(): Proof | undefined {
    return this.proof?.text === this.text() ? this.proof : undefined;
  }

  async #read(text: string): Promise<void> {
    const order = { proofread: { text, original: this.#original } };
    try {
      const found = text ? await ask<MarkedText>(this.core, order) : { machine: "ts2068" as const, findings: [] };
      if (text === this.text()) [this.proof, this.failure] = [{ ...found, text }, ""];
    } catch (error) {
      [this.proof, this.failure] = [undefined, `The text could not be proofread. ${(error as Error).message}`];
    }
  }
}
