import { fstatSync } from "node:fs";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf } from "@org/mcp-shared/errors";
import { formatBytes } from "@org/mcp-shared/text/format";
import { printNote } from "../terminal/output.ts";
import { safeLine } from "../terminal/text.ts";

const MAX_FILE_BYTES = 2 ** 30;
const MAX_WAITING_BYTES = 2 ** 28;
const NEWLINE = 0x0a;

/**
 * Appends to a file that only its owner can read. After any failure it warns once and stops
 * logging.
 */
export class LogFile {
  readonly #path: string;
  #handle: FileHandle | undefined;
  #hasFailed = false;
  #size = 0;
  #waitingBytes = 0;
  #queue: Promise<void> = Promise.resolve();

  constructor(path: string) {
    this.#path = path;
    this.#enqueue(() => this.#open());
  }

  get hasFailed(): boolean {
    return this.#hasFailed;
  }

  append(text: string): void {
    const bytes = Buffer.from(text);
    this.#waitingBytes += bytes.length;
    if (this.#waitingBytes > MAX_WAITING_BYTES) this.#fail("the disk does not keep up");
    this.#enqueue(async () => {
      this.#size += bytes.length;
      if (this.#size > MAX_FILE_BYTES) {
        throw new Error(`it has reached ${formatBytes(MAX_FILE_BYTES)}; move or delete it`);
      }
      // A single write keeps lines whole when several taps share the file.
      const written = await this.#handle?.write(bytes);
      if (written?.bytesWritten !== bytes.length) throw new Error("the disk is full");
      this.#waitingBytes -= bytes.length;
    });
  }

  async close(): Promise<void> {
    await this.#queue;
    await this.#handle?.close().catch((error: unknown) => this.#fail(error));
  }

  async #open(): Promise<void> {
    await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 });
    this.#handle = await open(this.#path, "a+", 0o600);
    const stats = await this.#handle.stat();
    // A write to a pipe could block for ever.
    if (!stats.isFile()) throw new Error("it is not a regular file");
    const { dev, ino } = fstatSync(process.stdout.fd);
    if (ino !== 0 && stats.ino === ino && stats.dev === dev) {
      throw new Error("it is the tap's own stdout");
    }
    await this.#handle.chmod(0o600);
    this.#size = stats.size;
    if (stats.size === 0) return;
    // A run that was killed may have left half a line.
    const { buffer } = await this.#handle.read(Buffer.alloc(1), 0, 1, stats.size - 1);
    if (buffer[0] !== NEWLINE) await this.#handle.write("\n");
  }

  #enqueue(work: () => Promise<void>): void {
    this.#queue = this.#queue
      .then(() => (this.#hasFailed ? undefined : work()))
      .catch((error: unknown) => this.#fail(error));
  }

  #fail(cause: unknown): void {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    const problem = `cannot log to ${this.#path}: ${messageOf(cause)}`;
    printNote(safeLine(`mcp-cli tap: ${problem}. Messages are still forwarded.`));
  }
}
