import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Indexer } from "./indexer.ts";
import type { Answer, Request } from "./search.ts";

/** Of a call's time, so that enough is left to answer from what has been indexed. */
const INDEXING_SHARE = 0.75;

/** The ranked search. Its code is loaded, and its index begun, at the first call. */
export class PassageIndex {
  readonly #sandbox: Sandbox;
  readonly #callSeconds: number;
  #indexer: Indexer | undefined;

  constructor(sandbox: Sandbox, callSeconds: number) {
    this.#sandbox = sandbox;
    this.#callSeconds = callSeconds;
  }

  async search(request: Omit<Request, "until">): Promise<Answer> {
    const until = Date.now() + this.#callSeconds * 1000 * INDEXING_SHARE;
    const { Indexer, searchPassages } = await import("../finding/on-demand.ts");
    this.#indexer ??= new Indexer(this.#sandbox);
    return searchPassages(this.#sandbox, this.#indexer, { ...request, until });
  }
}
