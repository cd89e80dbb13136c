import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import { tryParseJson } from "@org/mcp-shared/json";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { asObject } from "../protocol/message.ts";
import { CliError } from "../terminal/errors.ts";
import { printNote } from "../terminal/output.ts";
import { DIRECTIONS, type Entry, LOG_VERSION } from "./entry.ts";

/** The tap logs up to 16 MiB of a message, and JSON escaping can turn one byte into six. */
const MAX_LINE_BYTES = 128 * 1024 * 1024;
const MAX_LISTED_LINES = 5;

/** The log is polled, because polling works on every file system and for a file that is missing. */
const POLL_MS = 100;

/**
 * Yields entries as they are written, until `signal` fires. An emptied log is read from the start.
 */
export async function* follow(path: string, signal: AbortSignal): AsyncGenerator<Entry> {
  let reader = new LogReader(path);
  let inode = (await stat(path).catch(() => undefined))?.ino;
  if (inode === undefined) printNote(`Waiting for ${path} to appear.`);
  while (!signal.aborted) {
    const stats = await stat(path).catch(() => undefined);
    if (stats?.ino !== inode || (stats && stats.size < reader.position)) {
      reader = new LogReader(path);
      inode = stats?.ino;
    }
    if (stats && stats.size > reader.position) yield* reader.readNew();
    reader.reportInvalidLines();
    await sleep(POLL_MS);
  }
}

/** Reads a tap's log incrementally: each read continues where the last read stopped. */
export class LogReader {
  readonly #path: string;
  readonly #lines = new LineSplitter(MAX_LINE_BYTES);
  readonly #firstInvalidLines: number[] = [];
  #invalidCount = 0;
  #entryCount = 0;
  #lineNumber = 0;
  #position = 0;

  constructor(path: string) {
    this.#path = path;
  }

  get position(): number {
    return this.#position;
  }

  /** Yields the entries on the complete lines that were added since the last call. */
  async *readNew(): AsyncGenerator<Entry> {
    for await (const chunk of this.#chunks()) {
      if (this.#position === 0 && isUtf16(chunk)) {
        throw new CliError(`${this.#path} has been saved as UTF-16.`, "Save it as UTF-8.");
      }
      this.#position += chunk.length;
      for (const line of this.#lines.push(chunk)) yield* this.#parse(line);
    }
  }

  /** Every entry of a finished log. */
  async *all(): AsyncGenerator<Entry> {
    yield* this.readNew();
    yield* this.#parse(this.#lines.flush());
    this.reportInvalidLines();
  }

  /** Warns of the invalid lines that were skipped since the last call. */
  reportInvalidLines(): void {
    if (this.#invalidCount === 0) return;
    if (this.#entryCount === 0) {
      throw new CliError(
        `${this.#path} is not a tap's log: no line is a JSON object with a time, a direction and a message.`,
        "Record one with: mcp-cli tap --log FILE -- COMMAND",
      );
    }
    const more = this.#invalidCount - this.#firstInvalidLines.length;
    this.#invalidCount = 0;
    const lines =
      this.#firstInvalidLines.splice(0).join(", ") + (more > 0 ? ` and ${more} more` : "");
    printNote(`warning: left out what is not a log entry, on line ${lines}.`);
  }

  async *#chunks(): AsyncGenerator<Buffer> {
    try {
      // `start` is left out for the first read, so that a pipe can be read too.
      yield* createReadStream(this.#path, { start: this.#position || undefined });
    } catch (error) {
      const cause = systemCodeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
      throw new CliError(`Cannot read ${this.#path}: ${cause}.`, "Name the file of tap's --log.");
    }
  }

  *#parse(line: Line): Generator<Entry> {
    this.#lineNumber += 1;
    // Trimming also removes a byte order mark.
    const text = "bytes" in line ? line.bytes.toString().trim() : line.head;
    if (text === "") return;
    const entry = this.#parseEntry(text);
    if (entry) {
      this.#entryCount += 1;
      yield entry;
    } else if (++this.#invalidCount <= MAX_LISTED_LINES) {
      this.#firstInvalidLines.push(this.#lineNumber);
    }
  }

  #parseEntry(text: string): Entry | undefined {
    const fields = asObject(tryParseJson(text));
    const { version, time, connection, bytes, flaw, message } = fields;
    if (typeof version === "number" && version > LOG_VERSION) {
      throw new CliError(
        `Line ${this.#lineNumber} of ${this.#path} is in version ${version} of the log format, and this mcp-cli reads version ${LOG_VERSION}.`,
        "Upgrade mcp-cli.",
      );
    }
    const direction = DIRECTIONS.find((known) => known === fields.direction);
    if (!direction || message === undefined || !isTimestamp(time)) return undefined;
    if (bytes !== undefined && typeof bytes !== "number") return undefined;
    return {
      version: LOG_VERSION,
      time,
      connection: typeof connection === "string" ? connection : "",
      direction,
      bytes: bytes ?? Buffer.byteLength(JSON.stringify(message)),
      flaw: flaw === "cut" || flaw === "malformed" ? flaw : undefined,
      message,
    };
  }
}

/** `Date.parse` alone would guess at 01/02/2026. */
function isTimestamp(time: unknown): time is string {
  return typeof time === "string" && /^\d{4}-\d\d-\d\d[T ]/.test(time) && Date.parse(time) >= 0;
}

function isUtf16(start: Buffer): boolean {
  return /^(fffe|feff|7b00|007b)$/.test(start.toString("hex", 0, 2));
}
