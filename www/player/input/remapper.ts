import type { Mapping } from "../../core/types.ts";
import { storeMappings } from "../../work/stored-settings.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";

export class Remapper {
  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  /** Changes the keys of this program, both in its link and for later visits. */
  remap(mapping: Mapping): void {
    const { core, loader, notices } = this.session;
    const { identity = "", tag } = loader.program ?? {};
    this.ui.keys.mapping = mapping;
    notices.attempt(async () => {
      const keys = (await core.loadFull()).use((_, wasm) => wasm.formatMapping(mapping)) ?? "";
      if (loader.program?.tag === tag) loader.setKeys(keys || undefined);
      if (!storeMappings({ [identity]: keys })) throw new Error("This browser will not remember these keys.");
    });
  }
}
