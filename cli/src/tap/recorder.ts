import { randomUUID } from "node:crypto";
import { tryParseJson } from "@org/mcp-shared/json";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { type Direction, type Entry, LOG_VERSION } from "../log/entry.ts";
import type { Masker } from "../secrets/masker.ts";
import type { LogFile } from "./log-file.ts";

const MAX_LOGGED_BYTES = 16 * 1024 * 1024;
const CUT_LENGTH = 1024;
/**
 * A cut text may end in half a secret, which the masker cannot recognise, so its last word goes.
 */
const LAST_WORD = /[\w.~+/=%:-]*$/;
/** Chunks are logged in batches of this age or size, so that logging does not delay messages. */
const BATCH_MS = 50;
const BATCH_BYTES = 1024 * 1024;
const NEWLINE = 0x0a;

interface Chunk {
  time: number;
  direction: Direction;
  bytes: Buffer;
}

/** Turns the bytes that pass in each direction into the lines of the log. */
export class Recorder {
  readonly #file: LogFile;
  readonly #masker: Masker;
  readonly #connection = randomUUID().slice(0, 8);
  readonly #streams = {
    "client-to-server": { lines: new LineSplitter(MAX_LOGGED_BYTES), lineBytes: 0 },
    "server-to-client": { lines: new LineSplitter(MAX_LOGGED_BYTES), lineBytes: 0 },
  };
  #chunks: Chunk[] = [];
  #waitingBytes = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(file: LogFile, masker: Masker) {
    this.#file = file;
    this.#masker = masker;
  }

  record(direction: Direction, bytes: Buffer): void {
    if (this.#file.hasFailed) return;
    this.#chunks.push({ time: Date.now(), direction, bytes });
    this.#waitingBytes += bytes.length;
    if (this.#waitingBytes > BATCH_BYTES) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), BATCH_MS);
  }

  /** Closes the log, after logging any last line that had no line break. */
  close(): Promise<void> {
    this.record("client-to-server", Buffer.of(NEWLINE));
    this.record("server-to-client", Buffer.of(NEWLINE));
    this.#flush();
    return this.#file.close();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waitingBytes = 0;
    const text = this.#chunks
      .splice(0)
      .flatMap((chunk) => [...this.#toLogLines(chunk)])
      .join("");
    if (text !== "") this.#file.append(text);
  }

  *#toLogLines({ time, direction, bytes }: Chunk): Generator<string> {
    const stream = this.#streams[direction];
    let start = 0;
    for (const line of stream.lines.push(bytes)) {
      // The size is counted here, because the splitter does not keep the size of an oversized line.
      const end = bytes.indexOf(NEWLINE, start);
      const head: Omit<Entry, "message"> = {
        version: LOG_VERSION,
        time: new Date(time).toISOString(),
        connection: this.#connection,
        direction,
        bytes: stream.lineBytes + end - start,
      };
      start = end + 1;
      stream.lineBytes = 0;
      const body = this.#serializeBody(line);
      if (body) yield `${JSON.stringify(head).slice(0, -1)},${body}}\n`;
    }
    stream.lineBytes += bytes.length - start;
  }

  /**
   * Returns the entry's last members as JSON text. A message with no secret keeps its original
   * text.
   */
  #serializeBody(line: Line): string | undefined {
    if ("head" in line) return this.#truncate(line.head);
    const text = line.bytes.toString().replace(/\r$/, "");
    if (text.trim() === "") return undefined;
    const message = tryParseJson(text);
    try {
      if (message === undefined) {
        return `"flaw":"malformed","message":${JSON.stringify(this.#masker.text(text))}`;
      }
      const masked = this.#masker.message(message);
      const serialized = JSON.stringify(masked);
      // The original text is checked too. If a key occurs twice, the masker saw only the last
      // value.
      const keepsOriginal =
        masked === message && serialized !== text && this.#masker.text(text) === text;
      return `"message":${keepsOriginal ? text.replaceAll("\r", " ") : serialized}`;
    } catch {
      // The message is nested so deeply that walking it overflows the stack.
      return this.#truncate(text);
    }
  }

  #truncate(text: string): string {
    const start = this.#masker.text(text.slice(0, CUT_LENGTH)).replace(LAST_WORD, "");
    return `"flaw":"cut","message":${JSON.stringify(start)}`;
  }
}
