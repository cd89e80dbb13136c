/** A timeout on the server's silence, which does not run while the user is being asked. */
export class Patience {
  readonly #controller = new AbortController();
  readonly #milliseconds: number;
  #timer: NodeJS.Timeout | undefined;

  constructor(milliseconds: number) {
    this.#milliseconds = milliseconds;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  restart(): void {
    this.pause();
    this.#timer = setTimeout(() => this.#controller.abort(), this.#milliseconds);
  }

  pause(): void {
    clearTimeout(this.#timer);
  }
}
