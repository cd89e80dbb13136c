const NEWLINE = 0x0a;
const EDGE_BYTES = 1024;

/** A whole line, or only the two ends of one that was past the limit. */
export type Line = { bytes: Buffer } | { head: string; tail: string };

/** Splits a byte stream into lines in linear time, holding at most `maxBytes` of any one. */
export class LineSplitter {
  readonly #maxBytes: number;
  #parts: Buffer[] = [];
  #size = 0;
  #head: string | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  *push(chunk: Buffer): Generator<Line> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.#append(chunk.subarray(start, end));
      yield this.flush();
      start = end + 1;
    }
    if (start < chunk.length) this.#append(chunk.subarray(start));
  }

  /** Ends the current line, as at the end of the stream. */
  flush(): Line {
    const [bytes, head] = [Buffer.concat(this.#parts), this.#head];
    this.#parts = [];
    this.#size = 0;
    this.#head = undefined;
    return head === undefined ? { bytes } : { head, tail: bytes.toString() };
  }

  #append(part: Buffer): void {
    this.#parts.push(part);
    this.#size += part.length;
    if (this.#size <= this.#maxBytes) return;
    const held = Buffer.concat(this.#parts);
    this.#head ??= held.toString("utf8", 0, EDGE_BYTES);
    this.#parts = [Buffer.from(held.subarray(-EDGE_BYTES))];
  }
}
