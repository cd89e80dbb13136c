import { decodeText } from "@org/mcp-shared/text";

const MAX_LINE_BYTES = 500;
/** How much of a long line is kept before its first match. */
const LEAD_BYTES = 150;
/** `12:5:` before a match at byte 5 of line 12, and `12-` before a line of context. */
const PREFIX = /^(\d+)(?:-|:(\d+):)/;
/** The longest prefix, a line that is kept whole, a carriage return and a byte to show an excess. */
const KEPT_BYTES = 40 + MAX_LINE_BYTES + 2;

export interface PrintedLine {
  number: number;
  isMatch: boolean;
  text(): string;
}

export interface FileListener {
  line(line: PrintedLine): void;
  end(): void;
}

/**
 * Parses the output of `--heading --null --line-number --column`, one character for each byte. That
 * format, unlike `--json`, says where a match is before the line, so no line is ever held whole.
 */
export class LineParser {
  readonly #open: (name: string) => FileListener | undefined;
  #state: "name" | "lineStart" | "line" | "ignored" = "name";
  #name = "";
  #listener: FileListener | undefined;
  #kept = "";
  #prefix: RegExpExecArray | null = null;
  /** Bytes to pass over: a long line's start, or the file's name in a warning. */
  #toDrop = 0;
  #isStartCut = false;

  /** `open` returns nothing for a file whose lines are not needed. */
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
    [this.#listener, this.#name, this.#state] = [undefined, "", "name"];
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
    // The warning that a file turned out binary begins with its name, which may hold line breaks.
    const isWarning = first === ".";
    this.#toDrop = isWarning ? this.#name.length : 0;
    this.#state = this.#listener && !isWarning ? "line" : "ignored";
    return at;
  }

  #ignoreLine(chunk: string, at: number): number {
    const dropped = Math.min(this.#toDrop, chunk.length - at);
    this.#toDrop -= dropped;
    const end = chunk.indexOf("\n", at + dropped);
    if (end < 0) return chunk.length;
    this.#state = "lineStart";
    return end + 1;
  }

  #readLine(chunk: string, at: number): number {
    const end = chunk.indexOf("\n", at);
    this.#kept += chunk.slice(at, end < 0 ? undefined : end);
    if (!this.#prefix) this.#takePrefix();
    const isLong = this.#isStartCut || this.#kept.length > MAX_LINE_BYTES;
    if (isLong && this.#toDrop > 0) {
      const dropped = Math.min(this.#toDrop, this.#kept.length);
      [this.#kept, this.#isStartCut] = [this.#kept.slice(dropped), true];
      this.#toDrop -= dropped;
    }
    this.#kept = this.#kept.slice(0, KEPT_BYTES);
    if (end < 0) return chunk.length;

    const [bytes, isStartCut] = [this.#kept, this.#isStartCut];
    this.#listener?.line({
      number: Number(this.#prefix?.[1]),
      isMatch: this.#prefix?.[2] !== undefined,
      text: () => textOf(bytes, isStartCut),
    });
    [this.#kept, this.#prefix, this.#isStartCut, this.#state] = ["", null, false, "lineStart"];
    return end + 1;
  }

  #takePrefix(): void {
    this.#prefix = PREFIX.exec(this.#kept);
    if (!this.#prefix) return;
    this.#kept = this.#kept.slice(this.#prefix[0].length);
    this.#toDrop = Math.max(Number(this.#prefix[2] ?? 0) - 1 - LEAD_BYTES, 0);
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

/** `…` marks a cut, which never falls inside a UTF-8 character. */
function textOf(printed: string, isStartCut: boolean): string {
  let bytes = printed.replace(/\r$/, "");
  const isEndCut = bytes.length > MAX_LINE_BYTES;
  if (isEndCut) bytes = bytes.slice(0, MAX_LINE_BYTES).replace(/[\xc2-\xf4][\x80-\xbf]{0,3}$/, "");
  if (isStartCut) bytes = bytes.replace(/^[\x80-\xbf]{1,3}/, "");
  const text = /[\x80-\xff]/.test(bytes)
    ? decodeText(Buffer.from(bytes, "latin1"))
    : Buffer.from(bytes, "latin1").toString();
  return `${isStartCut ? "…" : ""}${text}${isEndCut ? "…" : ""}`;
}
