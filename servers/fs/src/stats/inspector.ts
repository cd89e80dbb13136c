import { reasonOf, Skipped } from "../finding/skipped.ts";
import { type OpenFile, withFile } from "../sandbox/open.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

const LANES = 4;

export interface FileFacts {
  path: string;
  size: number;
  modifiedMs: number;
  /** Only of a file that has other names too. */
  inode: string | undefined;
  lines?: number;
  words?: number;
  sha256?: string;
}

/** Opens files a few at a time, letting changes in between them, and notes those that fail. */
export class Inspector {
  readonly skipped = new Skipped();
  readonly #sandbox: Sandbox;
  readonly #progress: (done: number) => void;
  readonly #signal: AbortSignal;
  readonly #failed = new Set<FileFacts>();
  #done = 0;

  constructor(sandbox: Sandbox, progress: (done: number) => void, signal: AbortSignal) {
    this.#sandbox = sandbox;
    this.#progress = progress;
    this.#signal = signal;
  }

  async each(
    files: FileFacts[],
    work: (facts: FileFacts, file: OpenFile, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const queue = files.filter((facts) => !this.#failed.has(facts)).values();
    const lane = async (): Promise<void> => {
      for (const facts of queue) {
        this.#signal.throwIfAborted();
        try {
          await this.#sandbox.reading(facts.path, (path) =>
            withFile(path, (file) => work(facts, file, this.#signal)),
          );
        } catch (error) {
          this.skipped.add(facts.path, reasonOf(error, facts.path, this.#signal));
          this.#failed.add(facts);
        }
        this.#progress(++this.#done);
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
  }
}
