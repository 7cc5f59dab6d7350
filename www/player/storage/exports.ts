import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";
import { screenshot } from "./downloads.ts";

/** What the panels can take from the machine as it is now. */
export class Exports {
  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  screenshot(): void {
    this.ui.downloads.save(".png", () => this.session.core.use(screenshot));
  }

  szx(): void {
    this.ui.downloads.save(".szx", async () =>
      (await this.session.core.loadFull()).use((emulator) => emulator.exportSzx()),
    );
  }

  async copyText(): Promise<void> {
    const { core, notices } = this.session;
    const text = core.use((emulator) => emulator.screenText().replace(/ +$/gm, "").trimEnd()) ?? "";
    try {
      await navigator.clipboard.writeText(text);
      notices.show({ text: "The screen's text was copied." });
    } catch {
      const save = () => this.ui.downloads.save(".txt", () => new Blob([text]));
      notices.show({ text: "The browser would not let the text be copied.", actions: { "Download it": save } });
    }
  }
}
