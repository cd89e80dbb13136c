import type { Codec } from "../../read/text/codec.ts";

const MAX_LINE_BYTES = 500;
/** The number of bytes of a long line that are kept before its first match. */
const LEAD_BYTES = 150;
/**
 * ripgrep prints `12:5:` before a match at byte 5 of line 12, and `12-` before a line of context.
 */
const PREFIX = /^(\d+)(?:-|:(\d+):)/;
/**
 * Room for the longest prefix, a whole line, a carriage return, and one byte to show that the line
 * is longer.
 */
const MAX_BUFFERED_BYTES = 40 + MAX_LINE_BYTES + 2;

/** The bytes of a line, cut to a readable length. */
export interface RawLine {
  bytes: Buffer;
  isStartCut: boolean;
  isEndCut: boolean;
}

export interface PrintedLine {
  number: number;
  isMatch: boolean;
  /** Copies the line. Most lines are only counted, so the copy is made on request. */
  read(): RawLine;
}

export interface FileListener {
  line(line: PrintedLine): void;
  end(): void;
}

/**
 * Parses ripgrep's output for `--heading --null --line-number --column`, given as one character for
 * each byte. Unlike `--json`, this format gives the position of a match before the line, so a huge
 * line never has to be held in memory.
 */
export class LineParser {
  readonly #open: (name: string) => FileListener | undefined;
  #state: "name" | "lineStart" | "line" | "ignored" = "name";
  #name = "";
  #listener: FileListener | undefined;
  #line = "";
  #prefix: RegExpExecArray | null = null;
  /** The number of bytes to skip: the start of a long line, or the file's name in a warning. */
  #toSkip = 0;
  #isStartCut = false;

  /** `open` is called for each file, and returns `undefined` if the file's lines are not needed. */
  constructor(open: (name: string) => FileListener | undefined) {
    this.#open = open;
  }

  write(chunk: string): void {
    for (let at = 0; at < chunk.length; ) {
      if (this.#state === "name") at = this.#readName(chunk, at);
      else if (this.#state === "lineStart") at = this.#beginLine(chunk, at);
      else if (this.#state === "line") at = this.#readLine(chunk, at);
      else at = this.#ignoreLine(chunk, at);
    }
  }

  end(): void {
    this.#listener?.end();
    this.#listener = undefined;
    this.#name = "";
    this.#state = "name";
  }

  #readName(chunk: string, at: number): number {
    const end = chunk.indexOf("\0", at);
    this.#name += chunk.slice(at, end < 0 ? undefined : end);
    if (end < 0) return chunk.length;
    this.#listener = this.#open(this.#name);
    this.#state = "lineStart";
    return end + 1;
  }

  #beginLine(chunk: string, at: number): number {
    const first = chunk[at];
    if (first === "\n") this.end();
    if (first === "\n" || first === "\r") return at + 1;
    // The warning that a file is binary begins with the file's name, which may hold line breaks.
    const isWarning = first === ".";
    this.#toSkip = isWarning ? this.#name.length : 0;
    this.#state = this.#listener && !isWarning ? "line" : "ignored";
    return at;
  }

  #ignoreLine(chunk: string, at: number): number {
    const skipped = Math.min(this.#toSkip, chunk.length - at);
    this.#toSkip -= skipped;
    const end = chunk.indexOf("\n", at + skipped);
    if (end < 0) return chunk.length;
    this.#state = "lineStart";
    return end + 1;
  }

  #readLine(chunk: string, at: number): number {
    const end = chunk.indexOf("\n", at);
    this.#line += chunk.slice(at, end < 0 ? undefined : end);
    if (!this.#prefix) this.#takePrefix();
    const isLong = this.#isStartCut || this.#line.length > MAX_LINE_BYTES;
    if (isLong && this.#toSkip > 0) {
      const skipped = Math.min(this.#toSkip, this.#line.length);
      this.#line = this.#line.slice(skipped);
      this.#isStartCut = true;
      this.#toSkip -= skipped;
    }
    this.#line = this.#line.slice(0, MAX_BUFFERED_BYTES);
    if (end < 0) return chunk.length;

    const bytes = this.#line;
    const isStartCut = this.#isStartCut;
    this.#listener?.line({
      number: Number(this.#prefix?.[1]),
      isMatch: this.#prefix?.[2] !== undefined,
      read: () => toRawLine(bytes, isStartCut),
    });
    this.#line = "";
    this.#prefix = null;
    this.#isStartCut = false;
    this.#state = "lineStart";
    return end + 1;
  }

  #takePrefix(): void {
    this.#prefix = PREFIX.exec(this.#line);
    if (!this.#prefix) return;
    this.#line = this.#line.slice(this.#prefix[0].length);
    this.#toSkip = Math.max(Number(this.#prefix[2] ?? 0) - 1 - LEAD_BYTES, 0);
  }
}

/** Makes a parser for the output of `--count --null`. */
export function countParser(
  onFile: (name: string, count: number) => void,
): (chunk: string) => void {
  let rest = "";
  return (chunk) => {
    rest += chunk;
    for (let nameEnd = rest.indexOf("\0"); nameEnd >= 0; nameEnd = rest.indexOf("\0")) {
      const end = rest.indexOf("\n", nameEnd);
      if (end < 0) return;
      onFile(rest.slice(0, nameEnd), Number(rest.slice(nameEnd + 1, end)));
      rest = rest.slice(end + 1);
    }
  };
}

/** Cuts a line to its limit, never inside a UTF-8 character. */
function toRawLine(printed: string, isStartCut: boolean): RawLine {
  let bytes = printed.replace(/\r$/, "");
  const isEndCut = bytes.length > MAX_LINE_BYTES;
  if (isEndCut) bytes = bytes.slice(0, MAX_LINE_BYTES).replace(/[\xc2-\xf4][\x80-\xbf]{0,3}$/, "");
  if (isStartCut) bytes = bytes.replace(/^[\x80-\xbf]{1,3}/, "");
  return { bytes: Buffer.from(bytes, "latin1"), isStartCut, isEndCut };
}

/** Decodes a line, and marks each cut with `…`. */
export function decodeLine({ bytes, isStartCut, isEndCut }: RawLine, codec: Codec): string {
  return `${isStartCut ? "…" : ""}${codec.decode(bytes)}${isEndCut ? "…" : ""}`;
}
