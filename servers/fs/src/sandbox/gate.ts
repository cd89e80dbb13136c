/**
 * Lets reads run together and changes run alone, in order of arrival. So no edit overwrites
 * another, and no move swaps a link into a path between its check and its use.
 */
export class Gate {
  #lastChange: Promise<unknown> = Promise.resolve();
  readonly #reads = new Set<Promise<unknown>>();

  shared<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastChange.then(work);
    const over: Promise<unknown> = Promise.allSettled([result]).then(() =>
      this.#reads.delete(over),
    );
    this.#reads.add(over);
    return result;
  }

  exclusive<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.all([this.#lastChange, ...this.#reads]).then(work);
    this.#lastChange = Promise.allSettled([result]).then(() => undefined);
    return result;
  }
}
