import { createReadStream } from "node:fs";
import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import { tryParseJson } from "@org/mcp-shared/json";
import { type Line, LineSplitter } from "@org/mcp-shared/lines";
import { Failure } from "../failure.ts";
import { printNote } from "../terminal/output.ts";
import { fieldsOf } from "../wire/message.ts";
import { DIRECTIONS, type Entry, LOG_VERSION } from "./entry.ts";

/** The tap logs 16 MiB of a message, and escaping can make a byte six. */
const MAX_LINE_BYTES = 128 * 1024 * 1024;
const NAMED_LINES = 5;

/** Reads a log piece by piece, going on from where it stopped. */
export class LogReader {
  readonly #path: string;
  readonly #lines = new LineSplitter(MAX_LINE_BYTES);
  readonly #firstDamaged: number[] = [];
  #damaged = 0;
  #entries = 0;
  #lineNumber = 0;
  #position = 0;

  constructor(path: string) {
    this.#path = path;
  }

  get position(): number {
    return this.#position;
  }

  /** The entries on the whole lines that have been added since the last time. */
  async *added(): AsyncGenerator<Entry> {
    for await (const chunk of this.#chunks()) {
      if (this.#position === 0 && isUtf16(chunk)) {
        throw new Failure(`${this.#path} has been saved as UTF-16.`, "Save it as UTF-8.");
      }
      this.#position += chunk.length;
      for (const line of this.#lines.push(chunk)) yield* this.#parse(line);
    }
  }

  /** Every entry of a finished log. */
  async *all(): AsyncGenerator<Entry> {
    yield* this.added();
    yield* this.#parse(this.#lines.flush());
    this.reportDamage();
  }

  /** Names the lines that have been left out since the last time. */
  reportDamage(): void {
    if (this.#damaged === 0) return;
    if (this.#entries === 0) {
      throw new Failure(
        `${this.#path} is not a tap's log: no line is a JSON object with a time, a direction and a message.`,
        "Record one with: mcp-cli tap --log FILE -- COMMAND",
      );
    }
    const more = this.#damaged - this.#firstDamaged.length;
    this.#damaged = 0;
    const lines = this.#firstDamaged.splice(0).join(", ") + (more > 0 ? ` and ${more} more` : "");
    printNote(`warning: left out what is not a log entry, on line ${lines}.`);
  }

  async *#chunks(): AsyncGenerator<Buffer> {
    try {
      // With no start, a pipe can be read too.
      yield* createReadStream(this.#path, { start: this.#position || undefined });
    } catch (error) {
      const cause = systemCodeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
      throw new Failure(`Cannot read ${this.#path}: ${cause}.`, "Name the file of tap's --log.");
    }
  }

  *#parse(line: Line): Generator<Entry> {
    this.#lineNumber += 1;
    // Trimming also removes a byte order mark.
    const text = "bytes" in line ? line.bytes.toString().trim() : line.head;
    if (text === "") return;
    const entry = this.#entryOf(text);
    if (entry) {
      this.#entries += 1;
      yield entry;
    } else if (++this.#damaged <= NAMED_LINES) this.#firstDamaged.push(this.#lineNumber);
  }

  #entryOf(text: string): Entry | undefined {
    const fields = fieldsOf(tryParseJson(text));
    const { version, time, connection, bytes, flaw, message } = fields;
    if (typeof version === "number" && version > LOG_VERSION) {
      throw new Failure(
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
