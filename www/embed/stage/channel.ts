/** The page's side of the messages. A browser drops any that is posted too early, so this holds them. */
import { announce } from "../../common/turns.ts";
import { type Command, type Notice, type Reply, VERSION } from "../protocol.ts";

const channels = new WeakMap<HTMLIFrameElement, Channel>();
const GREETING = "tsplay";
const GIVE_UP_MS = 60_000;

export class Channel {
  onReady: (() => void) | undefined;
  onNotice: ((notice: Notice) => void) | undefined;
  onSent: ((command: string, at: number) => void) | undefined;
  /** Known once the frame has spoken. */
  #origin: string | undefined;
  #lastId = 0;
  readonly #unsent = new Set<Command>();
  readonly #unanswered = new Map<unknown, (reply: Reply) => void>();

  static to(frame: HTMLIFrameElement): Channel {
    const channel = channels.get(frame) ?? new Channel(frame);
    channels.set(frame, channel);
    return channel;
  }

  private constructor(private readonly frame: HTMLIFrameElement) {
    addEventListener("message", (event) => event.source && event.source === frame.contentWindow && this.#hear(event));
    // Its `ready` may have come and gone.
    frame.contentWindow?.postMessage({ tsplay: VERSION, id: GREETING, command: "status" }, "*");
  }

  get isReady(): boolean {
    return this.#origin !== undefined;
  }

  /** A command of the page's own script. It fails if the frame never comes. */
  send(command: string, value: unknown, at: number): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const message = this.tell(command, value, at);
      const answer = ({ result, error }: Reply): void =>
        error === undefined ? resolve(result) : reject(new Error(error));
      this.#unanswered.set(message.id, answer);
      if (!this.isReady) setTimeout(() => this.#giveUp(message), GIVE_UP_MS);
      this.onSent?.(command, at);
    });
  }

  /** A command whose outcome shows in the frame. */
  tell(command: string, value?: unknown, at?: number): Command {
    // Not a number, so that the page's own script takes no reply for one of its own.
    const message = structuredClone({ tsplay: VERSION, id: `${GREETING}-${++this.#lastId}`, command, value, at });
    this.#unsent.add(message);
    this.#flush();
    return message;
  }

  #giveUp(message: Command): void {
    if (this.#unsent.delete(message)) this.#answer({ id: message.id, error: "The player could not be fetched." });
  }

  #answer(reply: Reply): void {
    this.#unanswered.get(reply.id)?.(reply);
    this.#unanswered.delete(reply.id);
  }

  #flush(): void {
    if (!this.#origin) return;
    for (const command of this.#unsent) this.frame.contentWindow?.postMessage(command, this.#origin);
    this.#unsent.clear();
  }

  #hear({ origin, data }: MessageEvent<(Command & Reply & Notice) | null>): void {
    // A sandboxed frame has no origin.
    const isSandboxed = origin === "null";
    if (data?.tsplay !== VERSION || !(isSandboxed || this.frame.src.startsWith(`${origin}/`))) return;
    const isReloaded = this.isReady && data.event === "ready";
    if (isReloaded) for (const id of this.#unanswered.keys()) this.#answer({ id, error: "The frame was reloaded." });
    if (data.event === "ready" || (data.id === GREETING && !this.isReady)) {
      this.#origin = isSandboxed ? "*" : origin;
      // It must learn of later choices before it is given earlier ones.
      announce();
      this.#flush();
      this.onReady?.();
    }
    if (data.event) this.onNotice?.(data);
    this.#answer(data);
  }
}
