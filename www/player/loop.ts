/** Calls `step` for each refresh of the display while it is on. While off, nothing at all is scheduled. */
export class Loop {
  readonly #step: (now: number) => void;
  #request: number | null = null;

  constructor(step: (now: number) => void) {
    this.#step = step;
  }

  get on(): boolean {
    return this.#request !== null;
  }

  set on(on: boolean) {
    if (on) this.#request ??= requestAnimationFrame(this.#refresh);
    else if (this.#request !== null) {
      cancelAnimationFrame(this.#request);
      this.#request = null;
    }
  }

  readonly #refresh = (now: number): void => {
    this.#request = requestAnimationFrame(this.#refresh);
    this.#step(now);
  };
}
