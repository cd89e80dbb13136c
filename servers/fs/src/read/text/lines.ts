import { ToolError } from "@org/mcp-shared";
import type { Format } from "./format.ts";
import type { Source } from "./source.ts";

const CHUNK_BYTES = 1024 * 1024;

/**
 * Finds where lines begin in a file of any size. Only one chunk of the file is in memory at a time.
 */
export class LineFinder {
  readonly #file: Source;
  readonly #format: Format;
  readonly #signal: AbortSignal;
  readonly #chunk: Buffer;
  /** The line end as a code unit, in the form that `#unitsAt` returns. */
  readonly #lineEnd: number;

  constructor(file: Source, format: Format, signal: AbortSignal) {
    this.#file = file;
    this.#format = format;
    this.#signal = signal;
    this.#chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    this.#lineEnd = this.#asUnits(format.codec.encode(format.lineEnd).copy(this.#chunk))[0] ?? 0;
  }

  /** Returns the byte offset of a line. Lines are counted from 1. */
  async findStart(line: number): Promise<number> {
    const { start, codec } = this.#format;
    let position = start;
    let current = 1;
    let lineStart = start;
    while (current < line) {
      const units = await this.#unitsAt(position, CHUNK_BYTES);
      if (units.length === 0) break;
      for (
        let at = units.indexOf(this.#lineEnd);
        at >= 0;
        at = units.indexOf(this.#lineEnd, at + 1)
      ) {
        lineStart = position + (at + 1) * codec.width;
        current += 1;
        if (current === line) break;
      }
      position += units.byteLength;
    }
    const hasText = (await this.#unitsAt(lineStart, codec.width)).length > 0;
    if (current === line && (hasText || line === 1)) return lineStart;
    const lines = hasText ? current : current - 1;
    throw new ToolError(
      "invalid_arguments",
      `There is no line ${line}: ${this.#file.path} has ${lines} lines.`,
      {
        hint: "Give a smaller startLine, or use tail.",
        details: { lines },
      },
    );
  }

  /** Returns the byte offset of the last `count` lines. */
  async findStartOfLast(count: number): Promise<number> {
    const { start, codec } = this.#format;
    const { size } = this.#file;
    // The last code unit is skipped, because a line end there does not begin another line.
    let end = size - (size % codec.width) - codec.width;
    let remaining = count;
    while (end > start) {
      const position = Math.max(end - CHUNK_BYTES, start);
      const units = await this.#unitsAt(position, end - position);
      for (let at = units.length; at > 0; ) {
        at = units.lastIndexOf(this.#lineEnd, at - 1);
        if (at >= 0 && --remaining === 0) return position + (at + 1) * codec.width;
      }
      end = position;
    }
    return start;
  }

  async #unitsAt(position: number, length: number): Promise<Uint8Array | Uint16Array> {
    this.#signal.throwIfAborted();
    return this.#asUnits(await this.#file.fill(this.#chunk.subarray(0, length), position));
  }

  #asUnits(byteCount: number): Uint8Array | Uint16Array {
    return this.#format.codec.width === 1
      ? this.#chunk.subarray(0, byteCount)
      : new Uint16Array(this.#chunk.buffer, 0, byteCount >> 1);
  }
}
