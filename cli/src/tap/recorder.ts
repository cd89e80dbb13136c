import { randomUUID } from "node:crypto";
import { tryParseJson } from "@org/mcp-shared/json";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { type Direction, type Entry, LOG_VERSION } from "../log/entry.ts";
import type { Masker } from "../secrets/masker.ts";
import type { LogFile } from "./log-file.ts";

const MAX_LOGGED_BYTES = 16 * 1024 * 1024;
const CUT_LENGTH = 1024;
/** The end of a cut text may be half a secret, which nothing would recognise. */
const LAST_WORD = /[\w.~+/=%:-]*$/;
/** Chunks wait this long, or until they are this large, so that logging delays no message. */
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

  /** Also logs a last line that had no end. */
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
      .flatMap((chunk) => [...this.#entriesOf(chunk)])
      .join("");
    if (text !== "") this.#file.append(text);
  }

  *#entriesOf({ time, direction, bytes }: Chunk): Generator<string> {
    const stream = this.#streams[direction];
    let start = 0;
    for (const line of stream.lines.push(bytes)) {
      // The splitter forgets the size of a line that is past its limit.
      const end = bytes.indexOf(NEWLINE, start);
      const head: Omit<Entry, "message"> = {
        version: LOG_VERSION,
        time: new Date(time).toISOString(),
        connection: this.#connection,
        direction,
        bytes: stream.lineBytes + end - start,
      };
      [start, stream.lineBytes] = [end + 1, 0];
      const body = this.#bodyOf(line);
      if (body) yield `${JSON.stringify(head).slice(0, -1)},${body}}\n`;
    }
    stream.lineBytes += bytes.length - start;
  }

  /** The entry's last members, as JSON text. A message with no secret keeps its own spelling. */
  #bodyOf(line: Line): string | undefined {
    if ("head" in line) return this.#cut(line.head);
    const text = line.bytes.toString().replace(/\r$/, "");
    if (text.trim() === "") return undefined;
    const message = tryParseJson(text);
    try {
      if (message === undefined) {
        return `"flaw":"malformed","message":${JSON.stringify(this.#masker.text(text))}`;
      }
      const masked = this.#masker.message(message);
      const spelled = JSON.stringify(masked);
      // Of a member that is written twice, the parser has shown the masker only the last.
      const keepsSpelling =
        masked === message && spelled !== text && this.#masker.text(text) === text;
      return `"message":${keepsSpelling ? text.replaceAll("\r", " ") : spelled}`;
    } catch {
      // It is nested too deeply to be walked.
      return this.#cut(text);
    }
  }

  #cut(text: string): string {
    const start = this.#masker.text(text.slice(0, CUT_LENGTH)).replace(LAST_WORD, "");
    return `"flaw":"cut","message":${JSON.stringify(start)}`;
  }
}
