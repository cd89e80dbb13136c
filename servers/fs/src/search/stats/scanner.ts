import { SkippedFiles, skipReason } from "../../read/folders/skipped.ts";
import type { OpenFile } from "../../sandbox/open.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";

const CONCURRENCY = 4;

export interface FileInfo {
  path: string;
  size: number;
  modifiedMs: number;
  /** The inode is set only for a file that has several hard links. */
  inode: string | undefined;
  lines?: number;
  words?: number;
  sha256?: string;
}

/**
 * Opens files a few at a time, and records those that fail. Each file takes the read lock
 * separately, so changes can run in between.
 */
export class FileScanner {
  readonly skipped = new SkippedFiles();
  readonly #sandbox: Sandbox;
  readonly #progress: (done: number) => void;
  readonly #signal: AbortSignal;
  readonly #failed = new Set<FileInfo>();
  #done = 0;

  constructor(sandbox: Sandbox, progress: (done: number) => void, signal: AbortSignal) {
    this.#sandbox = sandbox;
    this.#progress = progress;
    this.#signal = signal;
  }

  async each(
    files: FileInfo[],
    work: (info: FileInfo, file: OpenFile, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const queue = files.filter((info) => !this.#failed.has(info)).values();
    const drainQueue = async (): Promise<void> => {
      for (const info of queue) {
        this.#signal.throwIfAborted();
        try {
          await this.#sandbox.readingFile(info.path, (file) => work(info, file, this.#signal));
        } catch (error) {
          this.skipped.add(info.path, skipReason(error, info.path, this.#signal));
          this.#failed.add(info);
        }
        this.#progress(++this.#done);
      }
    };
    await Promise.all(Array.from({ length: CONCURRENCY }, drainQueue));
  }
}
